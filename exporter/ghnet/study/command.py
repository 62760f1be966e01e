"""One command's way to the warehouse and to its caller. The lock and the guard on simulated data are taken here."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from importlib.util import find_spec
from math import ceil
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.options.commands import Target
from ghnet.study.reports import Notice
from ghnet.study.stored_rows import StoredRows, Types
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.build import build, is_stale
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.warehouse.parts import CORE, PARTS, Part
from ghnet.workspace.folder import Workspace

OnNotice = Callable[[Notice], object]
OnQuestion = Callable[[str], bool]
OnTable = Callable[[Sequence[str], Iterator[Sequence[object]]], object]


@dataclass
class Command:
    workspace: Workspace
    target: Target = Target.DUCKDB
    on_notice: OnNotice | None = None
    on_table: OnTable | None = None
    adds_real_data: bool = False
    """Such a command is refused in the demo's workspace."""
    on_question: OnQuestion | None = None
    notices: list[Notice] = field(default_factory=list)

    @cached_property
    def warehouse(self) -> Warehouse:
        if self.target == Target.DUCKDB:
            (local := DuckDBWarehouse(self.workspace)).check()
            return local
        if not find_spec("dbt.adapters.bigquery"):
            raise GhnetError('BigQuery needs an extra. In the ghnet folder, run: pip install ".[bigquery]"')
        from ghnet.warehouse.bigquery import BigQueryWarehouse

        return BigQueryWarehouse(self.workspace)

    def aside(self, name: str) -> "Command":
        """The same command, in a warehouse for passing work."""
        warehouse = self.warehouse.aside(name)
        other = replace(self, workspace=warehouse.workspace)
        other.warehouse = warehouse
        return other

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.warehouse.reading() as connection:
            if self.adds_real_data and "simulated" in connection.state():
                raise GhnetError(f"{self.warehouse} holds the demo's simulated events. Name another workspace with -w.")
            yield connection

    def _locked(self) -> AbstractContextManager[Path]:
        return self.warehouse.workspace.writing()

    @contextmanager
    def holding(self) -> Iterator[Path]:
        """Keeps other writers out of the workspace, and yields an empty scratch folder."""
        with self._locked() as scratch, self.working():
            # Reading applies the guard before anything is written. The demo is never on BigQuery.
            if self.adds_real_data and self.target == Target.DUCKDB and self.warehouse.exists():
                with self.reading():
                    pass
            yield scratch

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self.holding(), self.warehouse.writing() as connection:
            yield connection

    @contextmanager
    def fresh_marts(self, part: Part = CORE) -> Iterator[Connection]:
        self.freshen(part)
        with self.reading() as connection:
            yield connection

    def freshen(self, *parts: Part) -> None:
        if not self.warehouse.exists():
            raise GhnetError(self.nothing_loaded())
        with self.reading() as connection:
            stale = is_stale(self.warehouse, connection, parts)
        if stale and self.workspace.is_read_only:
            raise GhnetError(
                f"The marts of {self.warehouse} are not up to date, and it is read-only. "
                "Run `ghnet build` where it can be written, or copy it."
            )
        if stale:
            self.build(parts)

    def build(self, parts: Sequence[Part] = PARTS, full_refresh: bool = False) -> None:
        warehouse = self.warehouse
        with self.working("Building the marts with dbt"), self._locked():
            build(warehouse, parts, full_refresh)

    def nothing_loaded(self) -> str:
        place = self.warehouse
        if self.target != Target.DUCKDB:
            return f"Nothing is loaded: {place} does not exist. Check its name, or let `ghnet load` create it."
        if self.workspace.is_unrelated:
            return f"{place} is not a ghnet workspace: it holds other files. Name one with -w."
        return f"Nothing is loaded in {place}. Run `ghnet run`, `load` or `crawl`, or name a workspace with -w."

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[object]], types: Types = ()) -> StoredRows:
        """The command's result. It is kept, unless the caller takes the rows as they come."""
        if not self.on_table:
            return StoredRows(columns, rows, types)
        self.on_table(columns, iter(rows))
        return StoredRows(columns, ())

    def say(self, text: str) -> None:
        self._tell(Notice("info", text))

    def is_agreed(self, question: str) -> bool:
        """True where there is nobody to ask."""
        return not self.on_question or bool(self.on_question(question))

    def warn(self, text: str) -> None:
        self._tell(Notice("warning", text))

    def show(self, text: str, share: float | None = None) -> None:
        self._tell(Notice("progress", text, share))

    @contextmanager
    def working(self, step: str = "") -> Iterator[None]:
        """The progress that is shown within it ends with it."""
        if step:
            self._tell(Notice("step", step))
        try:
            yield
        finally:
            self._tell(Notice("done"))

    def wait(self, seconds: float, reason: str) -> None:
        end = time.monotonic() + seconds
        self._tell(Notice("step", f"{reason}: waiting {timedelta(seconds=ceil(seconds))}"))
        while (left := end - time.monotonic()) > 0:
            self.show(f"{reason}: {timedelta(seconds=ceil(left))} left. Ctrl-C keeps what is fetched.")
            time.sleep(min(left, 1))

    def _tell(self, notice: Notice) -> None:
        if notice.kind in ("info", "warning"):
            self.notices.append(notice)
        if self.on_notice:
            self.on_notice(notice)
