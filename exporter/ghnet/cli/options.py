"""Options that several commands share."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Target(StrEnum):
    DUCKDB = "duckdb"
    BIGQUERY = "bigquery"


class Source(StrEnum):
    ARCHIVE = "archive"
    API = "api"


@dataclass(frozen=True)
class Where:
    workspace: Path
    target: Target


From = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first year, month or day (UTC).")]
To = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last year, month or day, included.")]
Bots = Annotated[bool, typer.Option("--bots", help="Include bots.")]
AllowGaps = Annotated[bool, typer.Option("--allow-gaps", help="Export waves that lack most hours or most authors.")]
Repos = Annotated[list[str] | None, typer.Argument(metavar="[REPO]...", help="owner/name, or a github.com address.")]
ReposFile = Annotated[Path | None, typer.Option("--repos-file", metavar="FILE", help="A list of repositories.")]
TopN = Annotated[
    int | None, typer.Option("--top", metavar="N", min=1, max=100_000, help="The N most forked repositories.")
]
At = Annotated[str | None, typer.Option("--at", metavar="DATE", help="Rank as of the end of this year, month or day.")]
AmongLoaded = Annotated[bool, typer.Option("--among-loaded", help="Rank only the repositories that are loaded.")]
