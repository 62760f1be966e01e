"""`ghnet export` and `ghnet run`, which is an export with a download before it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ghnet.cli.options import AllowGaps, AmongLoaded, At, Bots, From, Repos, ReposFile, Source, To, TopN
from ghnet.errors import GhnetError
from ghnet.publish.options import ExportOptions, Nodes, Roster, Unit, parse_kinds

HELP = {
    "run": "Fetch, look up authors, build and export, in one go.",
    "export": "Write networks over time, for igraph, RSiena and Gephi.",
}


def _flag(name: str, meaning: str) -> Any:
    return typer.Option(name, help=meaning)


def export(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    top: TopN = None,
    at: At = None,
    among_loaded: AmongLoaded = False,
    source: Annotated[
        Source | None,
        typer.Option(case_sensitive=False, help="For `run`: where the events come from.  [default: archive]"),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets one folder per repository.")] = Path("networks"),
    start: From = None,
    end: To = None,
    every: Annotated[Unit | None, typer.Option(case_sensitive=False, help="A wave's length.  [default: month]")] = None,
    static: Annotated[bool, _flag("--static", "Make the whole period one wave.")] = False,
    cumulative: Annotated[bool, _flag("--cumulative", "Each wave also holds all earlier ones.")] = False,
    directed: Annotated[bool, _flag("--directed", "Edges run from the actor to the author.")] = False,
    unweighted: Annotated[bool, _flag("--unweighted", "Leave out the weights.")] = False,
    by_context: Annotated[bool, _flag("--by-context", "One edge each for commits, issues and pull requests.")] = False,
    nodes: Annotated[Nodes, typer.Option(case_sensitive=False, help="People, their work, or both.")] = Nodes.DEVELOPERS,
    kinds: Annotated[
        list[str] | None, typer.Option(metavar="KIND,...", help="Only these kinds of act, or these contexts.")
    ] = None,
    bots: Bots = False,
    min_waves: Annotated[int, typer.Option(metavar="N", min=1, help="Only people with a tie in N waves or more.")] = 1,
    allow_gaps: AllowGaps = False,
    pseudonymise: Annotated[bool, _flag("--pseudonymise", "Replace people and artifacts by keyed hashes.")] = False,
    with_events: Annotated[
        bool, _flag("--with-events", "Keep events.csv beside pseudonyms, although its times give them away.")
    ] = False,
    roster: Annotated[
        Roster, typer.Option(case_sensitive=False, help="`wave` leaves the absent out of each GraphML file.")
    ] = Roster.STUDY,
    combine: Annotated[bool, _flag("--combine", "Make one network across the repositories.")] = False,
    gexf: Annotated[bool, _flag("--gexf", "Also write a dynamic GEXF file, for Gephi's timeline.")] = False,
    plot: Annotated[bool, _flag("--plot", "Also draw a sheet of the waves.")] = False,
) -> None:
    from ghnet.cli.choosing import chosen
    from ghnet.cli.exporting import export_networks
    from ghnet.cli.marts import warehouse_at
    from ghnet.periods import Period

    if static and every:
        raise GhnetError("--static makes one wave, so --every has nothing to divide. Leave out one of them.")
    options = ExportOptions(
        period=Period.parse(start, end),
        every=None if static else every or Unit.MONTH,
        cumulative=cumulative,
        directed=directed,
        unweighted=unweighted,
        by_context=by_context,
        nodes=nodes,
        kinds=parse_kinds(kinds) if kinds else ExportOptions.kinds,
        bots=bots,
        min_waves=min_waves,
        allow_gaps=allow_gaps,
        pseudonymise=pseudonymise,
        combine=combine,
        gexf=gexf,
        plot=plot,
        roster=roster,
        with_events=with_events,
    )
    choice = chosen(repos, repos_file, top, at, among_loaded)
    if context.info_name == "run":
        from ghnet.cli.running import run

        run(warehouse_at(context.obj), choice, source or Source.ARCHIVE, options, out)
    elif source:
        raise GhnetError("--source says where `ghnet run` fetches from. An export uses all that the workspace holds.")
    else:
        export_networks(warehouse_at(context.obj), choice, options, out)
