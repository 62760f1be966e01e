"""`ghnet export` and `ghnet run`."""

from pathlib import Path
from typing import Annotated

import typer

from ghnet.cli.options import AllowGaps, Bots, From, Out, To
from ghnet.errors import GhnetError


def export(
    context: typer.Context,
    repos: Annotated[
        list[str] | None, typer.Argument(metavar="[REPO]...", help="By default, the workspace's own.")
    ] = None,
    out: Out = Path("networks"),
    start: From = None,
    end: To = None,
    bots: Bots = False,
    allow_gaps: AllowGaps = False,
) -> None:
    """Write one developer network per month, as GraphML."""
    from ghnet.cli.exporting import export_networks
    from ghnet.periods import Period
    from ghnet.publish.options import ExportOptions
    from ghnet.repository_names import parse_repositories

    options = ExportOptions(Period.parse(start, end), bots, allow_gaps)
    export_networks(context.obj, parse_repositories(repos or []), options, out)


def run(
    context: typer.Context,
    repos: Annotated[list[str], typer.Argument(metavar="REPO...", help="owner/name, or a github.com address.")],
    out: Out = Path("networks"),
    start: From = None,
    end: To = None,
    bots: Bots = False,
    allow_gaps: AllowGaps = False,
) -> None:
    """Download a period, build the marts and export, in one go."""
    from ghnet.cli.exporting import export_networks
    from ghnet.cli.loading import LoadOptions, load_events
    from ghnet.periods import Period
    from ghnet.publish.options import ExportOptions
    from ghnet.repository_names import parse_repositories

    names, period = parse_repositories(repos), Period.parse(start, end)
    if not (period.first and period.last):
        raise GhnetError("Give both --from and --to: they decide how much of the archive is downloaded.")
    load_events(context.obj, LoadOptions(repositories=names, period=period, must_see_repositories=True))
    export_networks(context.obj, names, ExportOptions(period, bots, allow_gaps), out)
