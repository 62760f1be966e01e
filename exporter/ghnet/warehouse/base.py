"""What the rest of ghnet may ask of a warehouse."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from ghnet.errors import GhnetError
from ghnet.warehouse.queries import bound_query
from ghnet.workspace.disk import remove_folder
from ghnet.workspace.folder import Workspace
from ghnet.workspace.project import landing_tables

FORMAT_VERSION = 1
ONE_SELECT = "Queries here are read-only. Give one SELECT statement."

KEPT_PREFIX = "ghnet_kept_"
"""It begins the name of each table that a reader keeps for a while."""
_ROWS_REMEMBERED = 20_000

Row = tuple[Any, ...]
PYTHON_TYPES: Mapping[str, type] = {
    **dict.fromkeys(["tinyint", "smallint", "integer", "bigint", "hugeint", "uinteger", "ubigint"], int),
    **dict.fromkeys(["float", "double", "decimal", "numeric"], float),
    **dict.fromkeys(["varchar", "string"], str),
    **dict.fromkeys(["timestamp", "datetime"], datetime),
    "boolean": bool,
    "date": date,
}
"""By the names that DuckDB and BigQuery give the types of a result."""


@dataclass(frozen=True)
class Result:
    columns: list[str]
    rows: Iterator[Row]
    types: Sequence[type | None] = ()
    """Of each column's values, where the warehouse's type is one of `PYTHON_TYPES`."""

    def __iter__(self) -> Iterator[Row]:
        return self.rows

    def dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


@dataclass(frozen=True)
class Change:
    """In a landing table, drop the rows whose `key` column is among `drop`, then add rows."""

    table: str
    key: str
    drop: Sequence[int] | Sequence[str] = ()
    rows: Sequence[object] = ()
    """Anything that encodes as a JSON object with the table's columns."""
    files: Sequence[Path] = ()
    """More rows, as JSON Lines."""


@dataclass(frozen=True)
class Statement:
    """SQL that changes a landing table, written as for `Connection.query`."""

    sql: str
    parameters: Mapping[str, object]
    """Only what JSON can spell, since a script takes them as literals."""


@dataclass(frozen=True)
class QueryLimits:
    """On a query that may come from anywhere."""

    rows: int = 10_000
    seconds: float = 10
    memory_bytes: int = 2**30
    scanned_bytes: int = 10 * 2**30


def plain_cell(value: object) -> object:
    """As JSON holds it without loss, and of a length that can be shown."""
    if isinstance(value, Decimal | float) and math.isfinite(value):
        return float(value)
    if value is None or (isinstance(value, int) and abs(value) < 2**53):
        return value
    return text if len(text := str(value)) <= 1000 else f"{text[:1000]}\u2026"


class Connection(ABC):
    dialect: str
    _answers: dict[str, tuple[list[str], list[Row]]] | None = None

    def query(self, sql: str, **parameters: object) -> Result:
        """Run one of ghnet's queries, which `queries.py` describes. Parameters that it does not use are ignored."""
        text, used = bound_query(sql, self.dialect, parameters)
        if self._answers is None or KEPT_PREFIX in text:
            return self._run(text, used)
        if not (answer := self._answers.get(asked := repr((text, used)))):
            result = self._run(text, used)
            answer = result.columns, list(result)
            if len(answer[1]) <= _ROWS_REMEMBERED:
                self._answers[asked] = answer
        return Result(answer[0], iter(answer[1]))

    def remember_answers(self) -> None:
        """For a reader who repeats small queries. From now on, each is run only once."""
        self._answers = {}

    @abstractmethod
    def _run(self, sql: str, parameters: Mapping[str, object]) -> Result: ...

    def keeping(self, sql: str, **parameters: object) -> AbstractContextManager[str | None]:
        """Holds a query's rows in a table that only this reader sees, and gives its name. None if that cannot be."""
        return nullcontext()

    def save_parquet(self, path: Path, types: Mapping[str, str], sql: str, **parameters: object) -> None:
        """A query's rows, whose columns have these types."""
        # That module imports this one.
        from ghnet.warehouse.row_files import write_parquet

        write_parquet(path, types, self.query(sql, **parameters))

    @abstractmethod
    def user_query(self, sql: str, parameters: Mapping[str, object]) -> Result:
        """Run a query that the user wrote in the warehouse's own dialect."""

    @abstractmethod
    def apply(self, changes: Sequence[Change], then: Sequence[Statement] = ()) -> None:
        """Make the changes and then run the statements, all or none."""

    @abstractmethod
    def tables(self) -> set[str]: ...

    @abstractmethod
    def create_table(self, name: str, types: Mapping[str, str]) -> None: ...

    def _together(self) -> AbstractContextManager[None]:
        """One transaction, where the warehouse can create tables in one."""
        return nullcontext()

    def create_landing_tables(self) -> None:
        found = self.tables()
        with self._together():
            for name, table in landing_tables().items():
                if name not in found:
                    self.create_table(name, table.types)
        if "format_version" not in self.state():
            self.set_state(format_version=str(FORMAT_VERSION))

    def state(self) -> dict[str, str]:
        if "landing_state" not in self.tables():
            return {}
        return dict(self.query("select name, value from landing_state").rows)

    def set_state(self, **facts: str) -> None:
        rows = [{"name": name, "value": value} for name, value in facts.items()]
        self.apply([Change("landing_state", "name", list(facts), rows)])

    def check_format(self) -> None:
        found = int(self.state().get("format_version", FORMAT_VERSION))
        if found > FORMAT_VERSION:
            raise GhnetError(
                f"This workspace has format {found}, and this ghnet reads up to {FORMAT_VERSION}. Upgrade ghnet."
            )


class Warehouse(ABC):
    target: str
    """The target's name in the dbt profile."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]: ...

    def reading_briefly(self) -> AbstractContextManager[Connection]:
        """Like `reading`, but raises Busy if a writer needs the warehouse, so that no writer has to wait."""
        return self.reading()

    @abstractmethod
    def guarded_query(self, sql: str, limits: QueryLimits) -> Result:
        """One SELECT that reads only this warehouse. Gives one row more than the limit, if there is one."""

    @abstractmethod
    def quoted(self, text: str) -> str:
        """As a literal in the warehouse's dialect."""

    def stamp(self) -> object:
        """What was read may be remembered for as long as this stays the same."""
        return time.time() // 600

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """Connect, creating any landing table that is not there. The caller holds the workspace."""

    @abstractmethod
    def dbt_environment(self) -> Mapping[str, str]:
        """The variables that point the profile here."""

    @abstractmethod
    def aside(self, name: str) -> "Warehouse":
        """A warehouse of the same kind and settings, for passing work. It lasts until it is discarded."""

    def discard(self) -> None:
        """Delete a warehouse that `aside` made."""
        remove_folder(self.workspace.root, ignore_errors=False)

    def advice(self, message: str) -> str:
        """What to do about an error that dbt passes on, if the warehouse knows."""
        return ""
