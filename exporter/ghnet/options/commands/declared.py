"""How a command is declared, and what all of them share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Annotated, TypeVar, dataclass_transform

from ghnet.errors import GhnetError
from ghnet.options.declaring import Option

Declared = TypeVar("Declared", bound=type)

COMMANDS: dict[str, type] = {}
"""The command line's. `mentions scan` is `Study.mentions_scan`."""
SECTIONS = {
    "Start here": ("demo", "run", "report", "explore"),
    "Get data": ("load", "sync", "history", "enrich", "crawl", "top", "forget"),
    "Networks over time": ("export", "measures", "robustness", "bundle", "reproduce"),
    "Tables": ("status", "series", "events", "sql", "build"),
    "Influence and communities": ("influence", "communities", "path", "graph"),
    "Papers and libraries": ("mentions", "libraries"),
}
"""Those of the help."""
COMMAND_GROUPS = {
    "mentions": "Find the repositories that papers cite.",
    "libraries": "Trace how a library's users change their schemas.",
}


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def command(words: str) -> Callable[[Declared], Declared]:
    """Makes the class a frozen dataclass, and lists it among the commands."""

    def declare(declared: Declared) -> Declared:
        COMMANDS[words] = dataclass(frozen=True, kw_only=True)(declared)
        return declared

    return declare


class Target(StrEnum):
    DUCKDB = "duckdb"
    BIGQUERY = "bigquery"


@dataclass(frozen=True)
class GlobalArguments:
    """Networks of who works with whom on GitHub, from its public activity. Start with `ghnet demo`."""

    workspace: Annotated[
        Path, Option("The study's folder.", "DIR", flags=["--workspace", "-w"], variable="GHNET_WORKSPACE")
    ] = Path("workspace")
    target: Annotated[Target, Option("The warehouse.", variable="GHNET_TARGET")] = Target.DUCKDB


def plot_folder(listing: str, plot: bool, out: Path | None) -> Path | None:
    """Where a listing's sheets are drawn, if they are."""
    if plot:
        return out or Path(listing)
    if out:
        raise GhnetError(
            f"--out is where --plot draws. To save the {listing}, redirect them: ghnet {listing} > {listing}.csv"
        )
    return None


def some_paths(paths: Sequence[Path]) -> Sequence[Path]:
    if not paths:
        raise GhnetError("Name at least one file or folder.")
    return paths
