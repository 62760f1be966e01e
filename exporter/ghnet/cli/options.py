"""Options that several commands share."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Target(StrEnum):
    DUCKDB = "duckdb"
    BIGQUERY = "bigquery"


@dataclass(frozen=True)
class Where:
    workspace: Path
    target: Target


From = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first year, month or day (UTC).")]
To = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last year, month or day, included.")]
Bots = Annotated[bool, typer.Option("--bots", help="Include bots.")]
AllowGaps = Annotated[bool, typer.Option("--allow-gaps", help="Export waves that are under half loaded.")]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="Gets one folder per repository.")]
