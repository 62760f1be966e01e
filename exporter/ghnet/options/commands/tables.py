"""The commands that list what the marts hold."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from ghnet.errors import GhnetError
from ghnet.options import shared
from ghnet.options.commands.declared import command, plot_folder
from ghnet.options.declaring import Argument, DateText, Option
from ghnet.options.shared import FromAndTo, NamedOrTop, Top


@command("top")
class TopArguments:
    """List the most forked repositories at a date."""

    at: Annotated[DateText, shared.RANKED_AT]
    n: Annotated[int, Option("How many.", flags=["--n", "-n"], least=1, most=shared.MOST_PLACES)] = 100
    download: Annotated[bool, Option("Read the four weeks up to the date, and fix the ranking.")] = False
    among_loaded: shared.AmongLoaded = False
    allow_gaps: Annotated[bool, Option("Fix it though most hours are missing.")] = False

    def __post_init__(self) -> None:
        if self.download and self.among_loaded:
            raise GhnetError("--download ranks all of GitHub and --among-loaded does not. Leave out one of them.")

    @property
    def top(self) -> Top:
        return Top.parse(self.n, self.at, self.among_loaded)


@command("series")
class SeriesArguments:
    """List forks, members, pull requesters, committers and more, for every month."""

    repositories: NamedOrTop
    period: FromAndTo
    bots: shared.Bots = False
    plot: Annotated[bool, Option("Also draw a sheet for each repository.")] = False
    out: Annotated[Path | None, Option("Gets the sheets.", "DIR", usual="series")] = None

    @property
    def sheets(self) -> Path | None:
        return plot_folder("series", self.plot, self.out)


@command("events")
class EventsArguments:
    """List each repository's events, of every type, in order."""

    repositories: NamedOrTop
    period: FromAndTo
    out: Annotated[Path | None, Option("A .csv or .parquet file to write.", "FILE")] = None


@command("build")
class BuildArguments:
    """Build the marts that are stale, with dbt. Other commands do this when they need to."""

    full_refresh: Annotated[bool, Option("Build every mart afresh, stale or not.")] = False


@command("status")
class StatusArguments:
    """Show what is loaded, what is missing, and the acts by outcome."""


def _named_values(given: object) -> Mapping[str, object]:
    """From Python, a dictionary of any values. NumPy's numbers and arrays give Python's own through `tolist`."""
    texts = [given] if isinstance(given, str) else given
    if isinstance(texts, list | tuple) and all(isinstance(text, str) and "=" in text for text in texts):
        given = dict(text.split("=", 1) for text in texts)
    if not isinstance(given, Mapping) or not all(isinstance(name, str) and name.isidentifier() for name in given):
        raise GhnetError('Parameters have names: write $login in the query, and pass login=ann or {"login": "ann"}.')
    return {name: value.tolist() if hasattr(value, "tolist") else value for name, value in given.items()}


@command("sql")
class SqlArguments:
    """Run a read-only query on the marts."""

    query: Annotated[str, Argument("SQL in the warehouse's dialect, which names marts bare.", "QUERY")]
    parameters: Annotated[
        Mapping[str, object] | None,
        Option(
            "A value for $NAME, or on BigQuery @NAME. Repeatable.",
            "NAME=VALUE",
            flags=["--parameter", "-p"],
            parse=_named_values,
            positional=True,
        ),
    ] = None
