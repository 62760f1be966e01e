"""The commands that make networks over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from ghnet.inputs.names import parse_repositories
from ghnet.options import shared
from ghnet.options.commands.declared import command, plot_folder, some_paths
from ghnet.options.declaring import Argument, Group, Option, keywords_of
from ghnet.options.network import ExportOptions
from ghnet.options.shared import NamedOrTop, Top


class EventSource(StrEnum):
    ARCHIVE = "archive"
    API = "api"
    CLICKHOUSE = "clickhouse"


class MeasureGrain(StrEnum):
    WAVE = "wave"
    PERSON = "person"


@dataclass(frozen=True)
class NetworksArguments:
    """The networks that `export` would write, in memory. Each has `graphs()` and `write(out)`."""

    repositories: NamedOrTop
    network: Annotated[ExportOptions, Group(ExportOptions)]

    def __post_init__(self) -> None:
        self.network.refuse_idle_choices()


NetworksFolder = Annotated[Path, Option("Gets one folder per repository.", "DIR", after="among_loaded")]


@command("run")
class RunArguments(NetworksArguments):
    """Fetch, look up authors, build and export, in one go."""

    out: NetworksFolder = Path("networks")
    source: Annotated[EventSource, Option("Where the events come from.", after="out")] = EventSource.ARCHIVE
    formerly: shared.Formerly = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.repositories, Top):
            # A key such as r123 names only what is stored already, and cannot be fetched.
            parse_repositories(self.repositories)


@command("export")
class ExportArguments(NetworksArguments):
    """Write networks over time, for igraph, RSiena and Gephi."""

    out: NetworksFolder = Path("networks")


_FOR_FILES = [keyword.name for keyword in keywords_of(ExportOptions) if keyword.option.files_only]


@command("measures")
class MeasuresArguments(NetworksArguments):
    """List density, turnover, the core, centralities and more, for every wave."""

    network: Annotated[ExportOptions, Group(ExportOptions, without=_FOR_FILES)]
    by: Annotated[MeasureGrain, Option("A row per wave, or per person.", after="among_loaded")] = MeasureGrain.WAVE
    allow_gaps: Annotated[bool, Option("Changes nothing here: a gap is listed, without measures.")] = False
    plot: Annotated[bool, Option("Also draw a sheet for each network.")] = False
    out: Annotated[Path | None, Option("Gets the sheets.", "DIR", usual="measures")] = None

    @property
    def sheets(self) -> Path | None:
        return plot_folder("measures", self.plot, self.out)


@dataclass(frozen=True)
class HeldChoices:
    """Of the choices that `robustness` varies, those that the user gave."""

    every: Annotated[str | None, Option("Hold the waves at this length.", "LENGTH", usual="month, quarter, year")] = (
        None
    )
    ties: Annotated[
        Sequence[str], Option("Try only these rules.", "RULE,...", usual="all that the data allow", after="cumulative")
    ] = ()
    bots: Annotated[bool | None, Option("Hold bots in, or out.", flags=["--bots/--no-bots"], usual="both")] = None
    min_waves: Annotated[int | None, Option("Hold --min-waves at N.", least=1, usual="1 and 2")] = None
    active_only: Annotated[
        bool | None,
        Option("Hold it on, or off.", flags=["--active-only/--no-active-only"], usual="both", after="min_waves"),
    ] = None


@command("robustness")
class RobustnessArguments(NetworksArguments):
    """List a measure's level and trend under many reasonable choices. Options that you give are held fixed."""

    network: Annotated[ExportOptions, Group(ExportOptions, without=_FOR_FILES)]
    held: Annotated[HeldChoices, Group(HeldChoices)]
    measure: Annotated[str, Option("A column of `measures`.", "COLUMN", after="among_loaded")] = "density"
    allow_gaps: Annotated[bool, Option("Changes nothing here: a gap has no measures, and is passed over.")] = False
    plot: Annotated[bool, Option("Also draw a specification curve for each network.")] = False
    out: Annotated[Path | None, Option("Gets the curves.", "DIR", usual="robustness")] = None

    @property
    def sheets(self) -> Path | None:
        return plot_folder("robustness", self.plot, self.out)


@command("bundle")
class BundleArguments:
    """Write one zip from which anyone can make these exports again, offline."""

    exports: Annotated[
        Sequence[Path], Argument("Folders that `export` wrote, or their parent.", "EXPORT_FOLDER...", parse=some_paths)
    ]
    out: Annotated[Path, Option("The zip to write.", "FILE")] = Path("bundle.zip")


@command("reproduce")
class ReproduceArguments:
    """Make a bundle's exports again in a new workspace, and list which files agree."""

    bundle: Annotated[Path, Argument("A zip that `bundle` wrote.", "FILE")]
    out: Annotated[Path, Option("A new folder for the workspace and the networks.", "DIR")] = Path("reproduced")
