"""`ghnet influence`, `path`, `communities` and `graph`."""

import sys
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ghnet.cli.options import Bots, From, Repos, ReposFile, To
from ghnet.graph_scope import Algorithm, Basis, Scope
from ghnet.periods import Period


class Measure(StrEnum):
    PAGERANK = "pagerank"
    INCOMING = "incoming"
    BETWEENNESS = "betweenness"
    CONTRIBUTIONS = "contributions"


Language = Annotated[str, typer.Option(metavar="NAME", help="Only repositories that contain this language.")]
CountedAs = Annotated[
    Basis | None,
    typer.Option("--basis", case_sensitive=False, help="Count a crawl's commits, or events.  [default: the fuller]"),
]
Betweenness = Annotated[bool, typer.Option("--betweenness", help="Also work out betweenness, which is slow.")]
Method = Annotated[Algorithm, typer.Option("--algorithm", case_sensitive=False, help="How to find communities.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31, metavar="N", help="Another seed may give other communities.")]

_ON_A_SCREEN = 20


def influence(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    language: Language = "",
    start: From = None,
    end: To = None,
    basis: CountedAs = None,
    bots: Bots = False,
    betweenness: Betweenness = False,
    by: Annotated[Measure, typer.Option(case_sensitive=False, help="The order.")] = Measure.PAGERANK,
    n: Annotated[
        int | None,
        typer.Option("--n", "-n", metavar="N", min=1, max=10**9, help="How many.  [default: 20; all if piped]"),
    ] = None,
) -> None:
    """List people by influence among those who share their repositories."""
    from ghnet.cli.graph_report import report_scope
    from ghnet.cli.graph_runs import stored
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.output import listing, say
    from ghnet.compute.runs import Ranking
    from ghnet.publish.graph.listings import ranking

    request = Ranking(_scope(repos, repos_file, language, start, end, basis, bots), betweenness or by == "betweenness")
    run = stored(warehouse := warehouse_at(context.obj), request)
    with warehouse.reading() as connection:
        found = ranking(connection, run.run_key, by.value, request.with_betweenness)
        if sys.stdout.isatty():
            shown = islice(found.rows, n or _ON_A_SCREEN)
            rounded = ([float(f"{v:.4g}") if isinstance(v, float) else v for v in row] for row in shown)
            listing(found.columns, rounded, spare=4)
        else:
            listing(found.columns, islice(found.rows, n))
        if not n and (more := sum(1 for _ in found.rows)):
            say(f"{more:,} more follow. Use --n, or pipe the output.")
        report_scope(connection, request.scope, run.basis)


def path(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="USER", help="A login.")],
    second: Annotated[str, typer.Argument(metavar="USER", help="Another.")],
    language: Language = "",
    start: From = None,
    end: To = None,
    basis: CountedAs = None,
    bots: Bots = False,
) -> None:
    """Show a shortest chain of people who share repositories, and the repositories of each step."""
    from ghnet.cli.graph_report import report_scope
    from ghnet.cli.marts import fresh_marts, warehouse_at
    from ghnet.cli.output import listing
    from ghnet.compute.paths import path_between
    from ghnet.compute.selecting import labels
    from ghnet.logins import parse_login
    from ghnet.warehouse.parts import GRAPH

    scope, logins = _scope(None, None, language, start, end, basis, bots), (parse_login(first), parse_login(second))
    with fresh_marts(warehouse_at(context.obj), GRAPH) as connection:
        steps, used = path_between(connection, scope, *logins)
        name = labels(connection, [key for step in steps for key in (*step[:2], *step.repository_keys)])
        listing(
            ("step", "from", "to", "repositories"),
            [
                (number, name[source], name[target], " ".join(sorted(name[key] for key in shared)))
                for number, (source, target, shared) in enumerate(steps, 1)
            ],
        )
        report_scope(connection, scope, used)


def communities(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    language: Language = "",
    start: From = None,
    end: To = None,
    bots: Bots = False,
    algorithm: Method = Algorithm.LEIDEN,
    seed: Seed = 0,
    summary: Annotated[bool, typer.Option("--summary", help="List the communities, not their people.")] = False,
) -> None:
    """List people by the community in which they review, comment, follow and star."""
    from ghnet.cli.graph_report import report_partition, report_scope
    from ghnet.cli.graph_runs import stored
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.output import listing
    from ghnet.compute.runs import Partition
    from ghnet.publish.graph import listings

    request = Partition(_scope(repos, repos_file, language, start, end, None, bots), algorithm, seed)
    run = stored(warehouse := warehouse_at(context.obj), request)
    with warehouse.reading() as connection:
        found = listings.members(connection, run.run_key)
        groups = list(listings.summary(members := list(found)))
        if summary:
            listing(listings.Community._fields, groups)
        else:
            listing(found.columns, members)
        report_partition(run, groups, is_listed=summary)
        report_scope(connection, request.scope, None)


def graph(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets a folder for the graph.")] = Path("graphs"),
    language: Language = "",
    start: From = None,
    end: To = None,
    basis: CountedAs = None,
    bots: Bots = False,
    betweenness: Betweenness = False,
    algorithm: Method = Algorithm.LEIDEN,
    seed: Seed = 0,
) -> None:
    """Write people, repositories and languages, with scores and communities, for Gephi, igraph and Neo4j."""
    from dataclasses import replace

    from ghnet.cli.graph_files import export_graph
    from ghnet.cli.marts import warehouse_at
    from ghnet.compute.runs import Partition, Ranking
    from ghnet.publish.folder import check_folder

    scope = _scope(repos, repos_file, language, start, end, basis, bots)
    check_folder(out)
    requests = Ranking(scope, betweenness), Partition(replace(scope, basis=None), algorithm, seed)
    export_graph(warehouse_at(context.obj), *requests, out)


def _scope(
    repos: list[str] | None,
    repos_file: Path | None,
    language: str,
    start: str | None,
    end: str | None,
    basis: Basis | None,
    bots: bool,
) -> Scope:
    from ghnet.cli.choosing import named

    return Scope(
        tuple(sorted(named(repos, repos_file))), language.strip().lower(), Period.parse(start, end), basis, bots
    )
