"""The views of the whole graph of people, repositories and languages."""

from collections.abc import Mapping
from heapq import nlargest

from msgspec.structs import replace

from ghnet.compute.paths import path_between
from ghnet.compute.selecting import NothingThere, select
from ghnet.explore.address import USUAL_TIES, ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.emptiness import why_empty
from ghnet.explore.page import Page, ViewQuery
from ghnet.explore.picture import picture
from ghnet.explore.subjects import find
from ghnet.explore.waves import over_time
from ghnet.inputs.graph_scope import Basis, GraphScope
from ghnet.options import FILE
from ghnet.publish.graph.caveats import caveats

_REPOSITORIES_IN_OVERVIEW = 20
_LEADERS = 5

# For each subject, what can be shown of it: the query, and a caption.
SHOWS = {
    "person": {
        "acquaintances": ("acquaintances", "Everyone in their repositories, by each one's {counted} there"),
        "repositories": ("repositories_of_person", "Their repositories, by their {counted}"),
        "languages": ("languages_of_person", "Their {counted} in repositories that contain each language"),
        "co-contributors": ("co_contributors", "Their repositories, and everyone's {counted} there"),
        "conversations": ("conversations", "Whose work they answered and who answered theirs, by acts"),
    },
    "repository": {
        "contributors": ("contributors", "Its people, by their {counted}"),
        "languages": ("languages_of_repository", "Its largest languages, by bytes where those are known"),
    },
    "language": {
        "repositories": ("repositories_of_language", "The repositories that contain it, by their {counted}"),
        "people": ("people_of_language", "People, by their {counted} in repositories that contain it"),
    },
}
# Fewer where each tie brings a node, and fewer still where each of those has a long name.
_TIES = {"overview": USUAL_TIES, "network": USUAL_TIES, "repositories_of_person": 30, "repositories_of_language": 30}
_COUNTED = {Basis.COMMITS: "commits", Basis.ACTIVITY: "contributions"}


def overview(cache: WarehouseCache, address: ViewAddress) -> Page:
    page = _overview(cache, address)
    if page.picture and page.picture.ties:
        basis, drawn = Basis(page.settled["basis"]), {node.key for node in page.picture.nodes}
        page.notes += cache.cached(("caveats", basis), lambda: _caveats(cache, basis))
        pagerank = cache.pagerank(basis)
        leaders = cache.cached(("leaders", basis), lambda: nlargest(_LEADERS, sorted(pagerank), pagerank.__getitem__))
        if missing := [key for key in leaders if key not in drawn]:
            logins = {key: login for key, login, _ in cache.rows("nodes", ends=missing)}
            page.notes.append(
                f"Of the {len(leaders)} most influential people, these are not drawn: "
                f"{', '.join(logins[key] for key in missing)}. Their ties lie elsewhere, so search for them."
            )
    return page


def _caveats(cache: WarehouseCache, basis: Basis) -> list[str]:
    with cache.warehouse.reading_briefly() as connection:
        return list(caveats(connection, select(connection, GraphScope(basis=basis)), basis))


def _overview(cache: WarehouseCache, address: ViewAddress) -> Page:
    is_of_events = (address.basis or next(iter(cache.bases), None)) == Basis.ACTIVITY
    # People around one repository would be a star, which shows nothing.
    if is_of_events and (key := cache.rows("sole_repository")[0][0]):
        name = find(cache, "repository", "", key).name
        caption = f"Who commented on, reviewed or closed whose work in {name}, over all time"
        if _has_ties(page := _page(cache, address, "Overview", caption, "network", {"key": key})):
            return page
    caption = f"People by their {{counted}} to the {_REPOSITORIES_IN_OVERVIEW} largest repositories, and the languages"
    # A repository of one person shows no working together.
    for least_people in (2, 1):
        given = {"repositories": _REPOSITORIES_IN_OVERVIEW, "least_people": least_people}
        if _has_ties(page := _page(cache, address, "Overview", caption, "overview", given)):
            break
    page.why_empty = "Nobody here has pushed, opened, closed, commented or reviewed. Over time shows what is loaded."
    return page


def subject(cache: WarehouseCache, address: ViewAddress) -> Page:
    """Unless the address names a tab, the first that has anything to show: Over time, for a git history alone."""
    found, shows = find(cache, address.view, address.name, address.key), SHOWS[address.view]

    def tab(show: str) -> Page:
        query, caption = shows[show]
        page = _page(cache, address, found.name, caption, query, {"key": found.key, "language": found.name})
        page.settled |= {"name": found.name, "key": found.key, "show": show}
        if page.picture:
            page.picture.focus, page.picture.is_directed = [found.key], show == "acquaintances"
        return page

    first, *others = [address.show] if address.show in shows else shows
    if not _has_ties(page := tab(first)):
        page = next(filter(_has_ties, map(tab, others)), page)
    if not _has_ties(page):
        is_free = address.view == "repository" and not address.show
        if is_free and "commit" in dict(cache.rows("signs", key=found.key)):
            page = over_time(cache, replace(address, name=found.name, key=found.key, rule=FILE))
            page.settled["view"] = "time"
            return page
        page.why_empty = why_empty(cache, address, found, page.settled["show"])
    return page


def path(cache: WarehouseCache, address: ViewAddress) -> Page:
    if not (address.name and address.to):
        return Page("Path", "Name two people, to see a shortest chain of shared repositories between them.")
    ends = find(cache, "person", address.name, address.key), find(cache, "person", address.to, address.to_key)
    for key, login, kind in cache.rows("nodes", ends=[end.key for end in ends]):
        if kind == "bot" and key in (ends[0].key, ends[1].key):
            raise NothingThere(f"{login} is a bot, and a path runs only through people.")
    if not cache.bases or (address.basis and address.basis not in cache.bases):
        raise NothingThere("Nobody here has contributions of that kind, so there is no path.")
    with cache.warehouse.reading_briefly() as connection:
        try:
            steps, basis = path_between(connection, GraphScope(basis=address.basis), ends[0].key, ends[1].key)
        except NothingThere as error:
            raise NothingThere(str(error).replace("within: all --basis", "when counting")) from None
    people = [ends[0].key, *(step.target_key for step in steps)]
    where = {key: (0.04 + 0.92 * at / len(steps), 0.5) for at, key in enumerate(people)}
    for at, step in enumerate(steps):
        for row, key in enumerate(step.repository_keys):
            # A lone repository stands off the line, so that its name and the people's do not meet.
            y = (row + 0.5) / len(step.repository_keys) if len(step.repository_keys) > 1 else 0.3 + 0.4 * (at % 2)
            where[key] = 0.04 + 0.92 * (at + 0.5) / len(steps), y
    view_query = ViewQuery(
        "path", {"basis": basis.value, "people": people, "repositories": sorted(where.keys() - set(people))}
    )
    ties, left_out, _ = view_query.strongest(cache, max(USUAL_TIES, 2 * len(steps)))
    drawn = picture(cache, ties, left_out, cache.pagerank(basis), where)
    drawn.focus = people
    length = f"{len(steps)} steps" if len(steps) > 1 else f"{len(steps)} step"
    caption = f"A shortest path, of {length}, with each person's {_COUNTED[basis]}"
    settled = {
        "basis": basis.value,
        "name": ends[0].name,
        "key": ends[0].key,
        "to": ends[1].name,
        "to_key": ends[1].key,
    }
    return Page(f"{ends[0].name} to {ends[1].name}", caption, view_query.shown(cache), settled, drawn)


def _page(
    cache: WarehouseCache, address: ViewAddress, title: str, caption: str, query: str, given: Mapping[str, object]
) -> Page:
    """On the first basis that has anything to show."""
    count = address.ties or _TIES.get(query, 100)
    for basis in [address.basis] if address.basis else cache.bases or [Basis.ACTIVITY]:
        view_query = ViewQuery(query, {**given, "basis": basis.value})
        # Without a person's own ties, their co-contributors would be islands.
        ties, left_out, _ = view_query.strongest(cache, count, "contributes" if query == "co_contributors" else "")
        if ties:
            break
    drawn = picture(cache, ties, left_out, cache.pagerank(basis))
    settled = {"basis": basis.value, "ties": str(count)}
    return Page(title, caption.replace("{counted}", _COUNTED[basis]), view_query.shown(cache), settled, drawn)


def _has_ties(page: Page) -> bool:
    return bool(page.picture and page.picture.ties)
