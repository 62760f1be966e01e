"""Uses each of ghnet's queries on a connection.

A query fails the dialect test if it is not reached from here, or if it never gives a row.
"""

import re
from contextlib import nullcontext
from dataclasses import replace
from datetime import date
from types import SimpleNamespace

import pytest
from msgspec import structs

from ghnet.collect.bundles.choosing import holding_of, related, verdicts_on_people
from ghnet.collect.clickhouse.name_histories import read_name_histories
from ghnet.collect.clickhouse.reads import StoredReads
from ghnet.collect.clickhouse.requested import requested_repositories
from ghnet.collect.forgetting import find_stored
from ghnet.collect.github.crawl.walk import bot_parameters, studied
from ghnet.collect.github.enrich import queued
from ghnet.collect.github.omissions import hidden_from_syncs
from ghnet.collect.github.totals import stored_counts
from ghnet.collect.history import stored
from ghnet.collect.libraries.mining import stored_past, stored_projects
from ghnet.collect.papers import checking
from ghnet.compute.affiliations import Affiliations
from ghnet.compute.runs import PartitionRequest, RankingRequest, work_out
from ghnet.compute.selecting import NothingThere, find_person, labels, select
from ghnet.errors import GhnetError
from ghnet.explore import graph_views, waves
from ghnet.explore.address import ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.evidence import evidence_of
from ghnet.explore.page import Page, ViewQuery
from ghnet.inputs.attributes import read_attributes
from ghnet.inputs.graph_scope import Basis, GraphScope
from ghnet.inputs.lengths import Length
from ghnet.inputs.periods import Period
from ghnet.network.bot_guesses import find_bot_guesses
from ghnet.network.health import read_health
from ghnet.network.network_queries import NetworkQueries
from ghnet.network.repositories import find_repositories, with_events
from ghnet.network.series import monthly_series
from ghnet.network.waves import cut_waves
from ghnet.options import KINDS, RULES, Core, ExportOptions, Nodes, Unit
from ghnet.options.commands import HOSTS, STATUSES
from ghnet.options.waves import Breaks
from ghnet.publish.event_stream import event_stream
from ghnet.publish.export import export
from ghnet.publish.graph.caveats import caveats
from ghnet.publish.graph.files import write_graph
from ghnet.publish.graph.listings import members, ranking, relations_by_kind
from ghnet.publish.libraries import analysis
from ghnet.publish.report.page import report_page
from ghnet.study.listings.ranking import fixed_ranking, rank
from ghnet.study.listings.status import status_rows
from ghnet.warehouse.queries import read_query
from tests.github.invented import user

RANKED_ON = date(2016, 1, 31)
EXPORTS = [
    {"every": Unit.QUARTER, "bots": True},
    {"every": Unit.YEAR, "directed": True, "cumulative": True, "combine": True, "min_waves": 2, "ties": RULES[:3]},
    {"every": None, "ties": ("thread",)},
    {"every": None, "nodes": Nodes.BOTH, "kinds": ("issue_comment", "review")},
    {"every": Unit.YEAR, "nodes": Nodes.ARTIFACTS},
    {"every": Unit.YEAR, "nodes": Nodes.BOTH, "combine": True, "min_waves": 2},
]
EXPORTS_OF_FILES = [
    {"ties": ("thread", "file"), "cumulative": True, "leave_out": ("lock", "none", "/doc/1%.md")},
    {"every": None, "nodes": Nodes.BOTH, "kinds": ("review", "file")},
    {"every": None, "ties": ("line",), "active_only": True},
]


def about_the_graph(connection, names, out):
    """The default ranking and partition must be stored."""
    keys, found = (RankingRequest(GraphScope()).key, PartitionRequest(GraphScope()).key), {}
    for scope in GraphScope(), GraphScope(tuple(names), period=Period.parse("2012", "2024"), bots=True):
        selection = select(connection, scope)
        found[f"graph of {scope}"] = [
            work_out(connection, PartitionRequest(scope, seed=1)),
            list(relations_by_kind(connection, selection)),
            Affiliations.read(connection, selection).people,
            *(list(caveats(connection, selection, basis)) for basis in (*Basis, None)),
        ]
    for basis in Basis:
        write_graph(connection, select(connection, GraphScope(basis=basis)), keys, {}, out / basis)
    ranked = list(ranking(connection, keys[0], "incoming", with_betweenness=True))
    with pytest.raises(NothingThere) as unseen:
        select(connection, GraphScope((f"{names[0]}x",)))
    ids = [user(login)["id"] for login in ("al", "cy")] + [101, 102]
    bots = bot_parameters({"bea": True, "coveralls": False})
    crawled = {name: read_query("ghnet.collect.github.crawl", name) for name in ("repositories_of", "people_of")}
    return found | {
        "ranked": ranked,
        "members": list(members(connection, keys[1])),
        "person": find_person(connection, ranked[0][-1]),
        "labels": labels(connection, [ranked[0][-1], "r101"]),
        "not in the graph": str(unseen.value),
        "studied": studied(connection, []),
        "visits": {row[:-1] for row in connection.query(read_query("ghnet.collect.github.crawl", "visits"))},
        "logins": set(connection.query(read_query("ghnet.collect.github.crawl", "logins"))),
        **{name: list(connection.query(sql, ids=ids, **bots)) for name, sql in crawled.items()},
    }


def explored(connection):
    warehouse = SimpleNamespace(
        reading_briefly=lambda: nullcontext(connection), stamp=int, quoted=repr, exists=lambda: True
    )
    warehouse.target = connection.dialect
    cache = WarehouseCache(warehouse, "", (Basis.ACTIVITY,), False)
    pages = [
        waves.over_time(cache, ViewAddress("time", every=Unit.YEAR, directed=directed)) for directed in (False, True)
    ]
    source, target, *_ = pages[0].picture.ties[0]
    of_app = {"view": "time", "name": "acme/app", "at": "2019-01", "colour": "role"}
    behind_ties = [evidence_of(cache, ViewAddress(source=source, target=target))]
    for rule, beside in ("reply", ""), ("thread", "file"), ("line", ""):
        pages.append(page := waves.over_time(cache, address := ViewAddress(**of_app, rule=rule, beside=beside)))
        for tie in {tie.kind.split()[0]: tie for tie in page.picture.ties}.values():
            behind_ties.append(
                evidence_of(cache, structs.replace(address, source=tie.source, target=tie.target, kind=tie.kind))
            )
    whole = ViewQuery("network", {"key": "r1"})
    pages.append(Page(str(whole.strongest(cache, 5).ties), sql=whole.shown(cache)))
    pair = "select source_key, target_key from acquaintances order by 1, 2 limit 1"
    [(first, second)] = connection.query(pair)
    pages += [
        graph_views.overview(cache, ViewAddress()),
        graph_views.path(cache, ViewAddress("path", "a", first, "b", second)),
    ]
    for view, key in (("person", f"u{user('al')['id']}"), ("repository", "r1")):
        pages += [graph_views.subject(cache, ViewAddress(view, key=key, show=show)) for show in graph_views.SHOWS[view]]
    for show in graph_views.SHOWS["language"].values():
        found = ViewQuery(show[0], {"language": "Python", "basis": "activity"})
        pages.append(Page(str(found.strongest(cache, 5).ties), sql=found.shown(cache)))
    return {
        # The SQL that a page shows is in its own dialect, so only its results can be compared.
        "pages": [replace(page, sql="") for page in pages],
        "their SQL": [sorted(connection.query(page.sql)) for page in pages],
        "behind": behind_ties,
        "signs": cache.rows("signs", key="r1"),
        "names": [cache.names(kind).suggest("") for kind in graph_views.SHOWS],
    }


def about_mentions(connection):
    wanted = {"hosts": list(HOSTS), "statuses": list(STATUSES)}
    origins = sorted({origin for (origin,) in connection.query("select origin from landing_snippets")})
    listings = ("cited_repositories", "cited_mentions", "cited_articles", "cited_hosts", "unread_answers")
    return {
        "scanned": list(connection.query(read_query("ghnet.collect.papers", "scanned_texts"), origins=origins)),
        "to check": checking.queued(connection),
        "checked": set(connection.query(read_query("ghnet.collect.papers", "checks"), host="gitlab.com")),
        **{name: list(connection.query(read_query("ghnet.study.listings", name), **wanted)) for name in listings},
    }


def about_libraries(connection, out):
    analysis.write_report(connection, out / "libraries")
    projects = stored_projects(connection)
    past = stored_past(connection, min(projects, default=""))
    searched = (read_query("ghnet.collect.libraries", name) for name in ("slices", "found"))
    return {
        "mined": [projects, past.generations, set(past.changes), past.states, list(analysis.summary(connection))],
        "doubts": analysis.caveats(connection),
        "searched": [list(connection.query(sql, libraries=["morphia"])) for sql in searched],
    }


def about_histories(connection):
    readings = stored.stored_readings(connection)
    changes = stored.stored_changes(connection, min(readings, default=""))
    found = {sha: own and sorted(map(repr, own)) for sha, own in changes.items()}
    return {"histories": [readings, found, stored.stored_totals(connection)]}


def without_software(data):
    """A manifest names that of its warehouse."""
    return re.sub(rb'  "(dbt-bigquery|dbt-duckdb|duckdb)": .*\n', b"", data)


def files_in(out):
    files = {str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*") if path.is_file()}
    return {name: without_software(data) for name, data in files.items()}


def with_acts(connection):
    """All such repositories, and the busiest of them."""
    names = "select distinct lower(repository) from interactions where repository like '%/%' order by 1"
    repositories = find_repositories(connection, [name for (name,) in connection.query(names)])
    busiest = "select repository_key from daily_ties group by 1 order by count(*) desc, 1 limit 12"
    keys = {key for (key,) in connection.query(busiest)}
    return repositories, [repository for repository in repositories if repository.key in keys]


def of_a_design(connection, out):
    (out / "people.csv").write_text("login,from,organisation\nal,2019-01-02,Harbour\nBEA,,Quarry\ncy,,Harbour\n")
    sheet, app = read_attributes(out / "people.csv"), find_repositories(connection, ["acme/app"])
    designs = [
        {"every": Length(3, "week"), "step": Length(2, "week"), "active_only": True, "core": Core.COMMITS},
        {"every": Length(5, "act"), "cumulative": True, "core": Core.DEGREE},
        {"breaks": Breaks(patterns=("*",)), "ties": ("file",), "nodes": Nodes.ORGANISATIONS, "attributes": sheet},
    ]
    for number, options in enumerate(designs):
        options = ExportOptions(Period.parse("2019-01", "2019-02"), allow_gaps=True, **options)
        export(connection, app, options, out / f"design{number}")


def about_forgetting(connection):
    """One repository is known from every source, and the other from the earliest events."""
    found = {}
    for name in "acme/app", "odd-logins/three.js":
        repository = find_stored(connection, name)
        queries = (read_query("ghnet.collect", query) for query in ("rows_to_forget", "events_to_forget"))
        found[f"to forget of {name}"] = [
            repository,
            *(set(connection.query(sql, **repository.parameters)) for sql in queries),
        ]
    return found


def about_bundles(connection):
    keys = {repository.key for repository in find_repositories(connection, ["acme/app"])}
    verdicts, holding = verdicts_on_people(connection, keys), holding_of(connection, keys)
    kept = "select count(*) from landing_events where {{ part('collect/bundles/sql/parts/is_kept_event') }}"
    return {
        "for a bundle": [verdicts, holding, related(connection, keys, verdicts)],
        "kept": list(connection.query(kept, ids=sorted(holding.ids), names=sorted(holding.names))),
        "later": set(connection.query(read_query("ghnet.collect.backups", "later"), repository_id=1, second=0)),
    }


def ask_about_events(connection, out):
    """What a workspace that holds only the archive can answer, with each rule of ties that rests on it."""
    chosen = with_acts(connection)[1]
    export(connection, chosen, ExportOptions(allow_gaps=True, every=None, directed=True, ties=RULES[:3]), out)
    return {
        "events": list(event_stream(connection, chosen, Period())),
        "ranking": rank(connection, RANKED_ON, 20),
        **files_in(out),
    }


def ask_everything(connection, out):
    repositories, chosen = with_acts(connection)
    keys, names = {r.key for r in chosen}, [r.name.lower() for r in chosen]
    for number, options in enumerate(EXPORTS):
        export(connection, chosen, ExportOptions(allow_gaps=True, **options), out / str(number))
    for number, options in enumerate(EXPORTS_OF_FILES):
        options = ExportOptions(Period.parse("2019-01", "2019-02"), allow_gaps=True, **options)
        export(connection, find_repositories(connection, ["acme/app"]), options, out / f"files{number}")
    across = ExportOptions(allow_gaps=True, every=None, nodes=Nodes.REPOSITORIES)
    export(connection, [r for r in repositories if r in chosen or r.name.startswith("acme/")], across, out)
    coded = find_repositories(connection, ["acme/app", "acme/code"])
    of_files = ExportOptions(Period.parse("2019-01", "2019-02"), None, nodes=Nodes.REPOSITORIES, kinds=("file",))
    export(connection, coded, of_files, out / "shared")
    all_time = cut_waves(connection, Period.parse("2011", "2026"), None, [])
    of_all = ExportOptions(nodes=Nodes.BOTH, kinds=(*KINDS, "file"))
    of_a_design(connection, out)
    cohort = find_repositories(connection, ["acme/app", "acme/table"])
    of_two_months = ExportOptions(Period.parse("2019-01", "2019-02"))
    whole_life = {"repository_id": 1, "first_hour": 0, "last_hour": 10**6}
    with pytest.raises(GhnetError) as unseen:
        find_repositories(connection, [f"{names[0]}x"])
    return {
        "repositories": repositories,
        "by default": [find_repositories(connection, [], needs_acts) for needs_acts in (True, False)],
        "series": list(monthly_series(connection, chosen[:2], Period(), bots=True)),
        "report": [report_page(read_health(connection, own, of_two_months, b""))[0] for own in (cohort[:1], cohort)],
        "series of commits": list(monthly_series(connection, coded, Period.parse("2018-12", "2019-02"), bots=False)),
        "bots": find_bot_guesses(
            NetworkQueries(connection, repositories, of_all, {r.key: all_time for r in repositories})
        ),
        "events": list(event_stream(connection, chosen, Period())),
        "ranking": rank(connection, RANKED_ON, 20),
        "cohort": fixed_ranking(connection, RANKED_ON, 20),
        "queue": [queued(connection), queued(connection, sorted(keys))],
        "progress": list(connection.query(read_query("ghnet.collect.github", "progress"), repository_id=1)),
        "periods": list(connection.query(read_query("ghnet.collect.github", "periods"), repository_id=2)),
        "numbers": list(connection.query(read_query("ghnet.collect.github", "numbers_opened"), **whole_life)),
        "sought": (
            sought := requested_repositories(
                connection, ["acme/app", "al/table"], {"acme/table": ["al/table"]}, range(10**6)
            )
        ),
        "read": [StoredReads(connection, sought).covered(repository) for repository in sought],
        "name histories": read_name_histories(connection, sought),
        "thread counts": stored_counts(connection, 1),
        "synced": list(connection.query(read_query("ghnet.collect.github", "synced"))),
        "hidden": hidden_from_syncs(connection, 2),
        "omitted": list(connection.query(read_query("ghnet.collect.github", "omissions"), repository_id=1)),
        "active": with_events(connection, chosen),
        "unseen": str(unseen.value),
        "status": list(status_rows(connection)),
        "sightings": set(connection.query(read_query("ghnet.collect.archive", "sightings"), asked=names)),
        **about_forgetting(connection),
        **about_bundles(connection),
        **about_mentions(connection),
        **about_libraries(connection, out),
        **about_histories(connection),
        **explored(connection),
        **about_the_graph(connection, names, out),
        **files_in(out),
    }
