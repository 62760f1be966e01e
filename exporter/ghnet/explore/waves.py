"""A repository over time."""

from collections.abc import Iterator
from datetime import date

from ghnet.errors import Busy, GhnetError
from ghnet.explore.address import USUAL_TIES, ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.page import Page, ViewQuery
from ghnet.explore.picture import Picture, nodes_of, size
from ghnet.explore.timeline import ShownWave, roles_in, wave_of
from ghnet.inputs.graph_scope import Basis
from ghnet.inputs.periods import days_of
from ghnet.network.coverage import in_words
from ghnet.network.histories import percent
from ghnet.network.reading import Detail, read_networks
from ghnet.options import SHARED_RULES

_WORK = {"": "work", "commit": "commits", "issue": "issues", "pull_request": "pull requests"}
_CAPTIONS = {
    "author": "who commented on, reviewed or closed whose {work}",
    "reply": "who replied to whom",
    "thread": "who took part in the same threads",
    "file": "who changed the same files",
    "line": "who rewrote whose lines",
}


def over_time(cache: WarehouseCache, address: ViewAddress) -> Page:
    shown = wave_of(cache, address)
    repository, quality, query = shown.timeline.repository, shown.quality, wave_query(shown)
    timeline = {
        "waves": [
            (q.wave.first, q.wave.last, q.wave.release or str(q.wave), q.verdict.is_gap) for q in shown.qualities
        ],
        "number": shown.number,
        "series": shown.timeline.series[address.bots],
        "rules": shown.timeline.repository.rules,
    }
    # The day that was asked for stays, so that a longer wave and back is the same month again.
    day = days_of(address.at).first if address.at else None
    at = day if day and quality.wave.first <= day <= quality.wave.last else quality.wave.first
    settled = {"name": repository.name, "key": repository.key, "at": str(at), "rule": shown.rules[0]}
    # A choice that these rules have no use for is dropped.
    settled["beside"] = "".join(shown.rules[1:])
    settled["context"] = address.context if shown.options.uses_events else ""
    settled["directed"] = "1" if shown.options.directed else ""
    page = Page(repository.name, _caption(shown, address.context), query.shown(cache), settled, timeline=timeline)
    page.picture, page.notes = _picture(cache, shown, query, address), list(_notes(shown, address))
    page.days = quality.wave.first, quality.wave.last
    page.has_no_direction = not SHARED_RULES.isdisjoint(shown.rules)
    is_unknown = quality.verdict.is_gap
    page.why_empty = "This wave is a gap: its ties are not known." if is_unknown else "No ties in this wave."
    return page


def wave_query(shown: ShownWave) -> ViewQuery:
    are_rules_compared = len(shown.rules) > 1 and not shown.quality.verdict.is_gap
    return ViewQuery("wave", shown.parameters(*shown.options.ties) | {"are_rules_compared": are_rules_compared})


def wave_measures(cache: WarehouseCache, address: ViewAddress) -> dict[str, object]:
    """Those of `ghnet measures`, for every wave by its first day. They can take far longer than a wave's ties."""
    shown = wave_of(cache, address)

    def work_out() -> dict[str, object]:
        by_start: dict[str, dict[str | None, object]] = {}
        try:
            with cache.warehouse.reading_briefly() as connection:
                chosen = [shown.timeline.repository]
                [read] = read_networks(connection, chosen, shown.options, detail=Detail.WAVES, keeps_stubs=True)
        except Busy:
            raise
        except GhnetError:
            return {"waves": {}, "why": "This network is too large to measure in such waves. Choose longer ones."}
        for row in read.measured().measures:
            by_start.setdefault(str(row.start), {})[row.rule] = row._asdict()
        return {"waves": by_start}

    return cache.cached(("measures", shown.timeline.repository.key, shown.options), work_out)


def _picture(cache: WarehouseCache, shown: ShownWave, query: ViewQuery, address: ViewAddress) -> Picture:
    positions, key = shown.timeline.positions, shown.timeline.repository.key
    ties, left_out, tied = query.strongest(cache, address.ties or USUAL_TIES, with_ends=True)
    nodes, ties = nodes_of(cache, ties, cache.pagerank(Basis.ACTIVITY, key))
    size(nodes, positions.largest_pagerank, positions.crowd)
    roles = roles_in(cache, shown) if address.colour == "role" else {}
    for node in nodes:
        (node.x, node.y), node.role = positions.of(node.key), roles.get(node.key)
    picture, drawn = Picture(nodes, ties, left_out, shown.options.directed), {node.key for node in nodes}
    bots = set() if address.bots else cache.cached("bots", lambda: {key for (key,) in cache.rows("bots")})
    is_known = not shown.quality.verdict.is_gap
    for person, place in positions.laid_out.items():
        if person in tied and person not in drawn:
            picture.cut.append(place)
        elif person not in tied and person not in bots and is_known:
            picture.idle.append(place)
    return picture


def _caption(shown: ShownWave, context: str) -> str:
    caption = ", and ".join(_CAPTIONS[rule].format(work=_WORK[context]) for rule in shown.rules)
    if context and {"reply", "thread"} & set(shown.rules):
        caption += f" (only the acts on {_WORK[context]})"
    switches = {"directed": shown.options.directed, "with bots": shown.options.bots}
    return ", ".join([caption.capitalize(), *(words for words, is_on in switches.items() if is_on)])


def _notes(shown: ShownWave, address: ViewAddress) -> Iterator[str]:
    quality, options = shown.quality, shown.options
    wave, verdict = quality.wave, quality.verdict
    asked = days_of(address.at) if address.at else None
    if asked and not ((asked.first or date.min) <= wave.last and wave.first <= (asked.last or date.max)):
        lacking = "events are" if options.uses_events else "commits are"
        why = f"{address.at} is not between two releases" if options.breaks else f"No {lacking} loaded for {address.at}"
        yield f"{why}. This is the nearest wave."
    if options.breaks:
        yield f"This wave runs from the release {wave.release or ''} to the next: {wave.first} to {wave.last}."
    if wave.is_cut_short:
        yield f"What is loaded begins or ends within this wave, so it has only {wave.length}."
    if options.uses_events:
        events = shown.by_rule[options.ties[0]][shown.number].coverage
        if events.is_short:
            yield f"{events.percent_lacking}% of this wave's hours are not loaded or are thin: a gap, not a zero."
        elif events.share is None:
            yield "How complete this wave is cannot be told: a file that covers it is not an archive hour."
    if hidden := quality.coverage.switched_off:
        yield f"The {in_words(hidden)} were switched off or not backed up at this time: a gap, not a zero."
    if verdict.lacks_history:
        yield "The git history covers under half of this wave: a gap, not a zero."
    if verdict.lacks_authors:
        yield (
            f"{quality.acts['unknown_author']:,} of this wave's acts have an unknown author, so most ties are missing. "
            "Set GITHUB_TOKEN, and run `ghnet enrich` and `ghnet build`."
        )
    if verdict.lacks_replies:
        unplaced, messages = verdict.messages_unplaced, verdict.messages
        yield f"Whom they answer is unknown for {unplaced:,} of this wave's {messages:,} messages."
    if options.uses_history and (share := quality.linked_share) is not None and share < 1:
        yield f"{percent(share)} of this wave's commits are linked to accounts. The other authors go by their names."
    if len(shown.rules) > 1 and verdict.is_gap:
        yield "So it cannot be told which pairs have only one of the two ties."
    if address.colour == "role" and not verdict.is_work_known:
        yield "Too few of this wave's events are loaded to tell its core."
    elif address.colour == "role" and not verdict.are_newcomers_known:
        yield "Nothing earlier is loaded, so it cannot be told who is new."
