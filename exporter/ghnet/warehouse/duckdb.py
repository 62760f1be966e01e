"""The DuckDB file in a workspace."""

import re
import secrets
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from weakref import WeakSet

import duckdb
import msgspec

from ghnet.errors import Busy, GhnetError
from ghnet.warehouse.base import (
    KEPT_PREFIX,
    PYTHON_TYPES,
    Change,
    Connection,
    QueryLimits,
    Result,
    Row,
    Statement,
    Warehouse,
)
from ghnet.warehouse.landed_settings import land_settings
from ghnet.warehouse.queries import bound_query
from ghnet.warehouse.row_files import READ_SPOOLS, as_pattern, duckdb_type, spool_parameters
from ghnet.warehouse.sandbox import WRITER_AT_WORK, sandboxed
from ghnet.workspace.project import landing_tables

T = TypeVar("T")

_LOCK_WAIT_SECONDS = 2
# DuckDB would take most of the machine. Past this it spills to disk.
_READING_MEMORY = "1500MB"
# Readers run side by side, and would overwrite each other's files in one folder.
_SPILL_FOLDER = f"ghnet-spill-{secrets.token_hex(8)}"
_DAMAGE = r"not a valid DuckDB database|[Cc]orrupt database|Could not read (enough|all) bytes|replaying WAL"


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _hearing_ctrl_c(cursor: duckdb.DuckDBPyConnection, call: Callable[[], T]) -> T:
    """DuckDB looks for signals only between its tasks, and one task can last for hours. So it gets another thread."""
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(call)
        try:
            return running.result()
        finally:
            while not running.done():
                cursor.interrupt()
                wait([running], timeout=0.01)


class DuckDBConnection(Connection):
    dialect = "duckdb"

    def __init__(self, database: duckdb.DuckDBPyConnection, scratch: Path) -> None:
        self._database = database
        self._scratch = scratch
        self._cursors: WeakSet[duckdb.DuckDBPyConnection] = WeakSet()
        self.is_interrupted = False

    def interrupt(self) -> None:
        """From another thread. Whatever is being read, or is asked later, fails."""
        self.is_interrupted = True
        with suppress(duckdb.Error, RuntimeError):
            for cursor in list(self._cursors):
                cursor.interrupt()

    def user_query(self, sql: str, parameters: Mapping[str, object]) -> Result:
        if not self._database.extract_statements(sql):
            raise GhnetError('The query is empty. Try: ghnet sql "select * from interactions limit 5"')
        return self._run(sql, parameters)

    def save_parquet(self, path: Path, types: Mapping[str, str], sql: str, **parameters: object) -> None:
        text, used = bound_query(sql, self.dialect, parameters)
        copy = f"copy (from ({text}) order by all) to {_quoted(str(path))} (format parquet, compression zstd)"
        self._run(copy, used)

    def rows_in_parquet(self, path: Path) -> int:
        [(rows,)] = self._run("select sum(num_rows) from parquet_file_metadata($file)", {"file": as_pattern(path)})
        return int(rows)

    def land_parquet(self, table: str, types: Mapping[str, str], path: Path) -> None:
        """A column that the file lacks is NULL, and one that the table lacks is refused."""
        file = {"file": as_pattern(path)}
        if table not in self.tables():
            self.create_table(table, types)
        self._run(f"insert into {table} by name from read_parquet($file, hive_partitioning = false)", file)

    @contextmanager
    def keeping(self, sql: str, **parameters: object) -> Iterator[str]:
        # Each query has a cursor of its own, and would not see another's temporary table. One in memory cannot spill.
        name = f"{KEPT_PREFIX}{secrets.token_hex(8)}"
        with tempfile.TemporaryDirectory(prefix="ghnet-spill-", dir=self._spill_place) as folder:
            self._run(f"attach {_quoted(str(Path(folder, 'kept.duckdb')))} as {name} (read_write)", {})
            try:
                self.query(f"create table {name}.kept as {sql}", **parameters)
                yield f"{name}.kept"
            finally:
                with suppress(duckdb.Error):
                    self._database.execute(f"detach {name}")

    @property
    def _spill_place(self) -> Path:
        [(folder,)] = self._run("select current_setting('temp_directory')", {})
        return Path(folder).parent

    def _run(self, sql: str, parameters: Mapping[str, object]) -> Result:
        self._cursors.add(cursor := self._database.cursor())
        _hearing_ctrl_c(cursor, lambda: cursor.execute(sql, parameters))
        types = [PYTHON_TYPES.get(str(column[1]).lower().partition("(")[0]) for column in cursor.description]
        return Result([column[0] for column in cursor.description], self._fetch(cursor), types)

    def _fetch(self, cursor: duckdb.DuckDBPyConnection) -> Iterator[Row]:
        while rows := _hearing_ctrl_c(cursor, lambda: cursor.fetchmany(10_000)):
            if self.is_interrupted:
                raise duckdb.InterruptException
            yield from rows

    def tables(self) -> set[str]:
        return {name for (name,) in self._run("show tables", {})}

    @contextmanager
    def _together(self) -> Iterator[None]:
        self._database.begin()
        try:
            yield
        except BaseException:
            # The caller may go on to land what it has left, as it does after Ctrl-C.
            self._database.rollback()
            raise
        self._database.commit()

    def apply(self, changes: Sequence[Change], then: Sequence[Statement] = ()) -> None:
        with self._together():
            self._apply(changes)
            for statement in then:
                self._database.execute(*bound_query(statement.sql, self.dialect, statement.parameters))

    def _apply(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.drop:
                key_type = landing_tables()[change.table].types[change.key]
                self._database.execute(
                    f"delete from {change.table} where {change.key} in (select unnest(?::json::{key_type}[]))",
                    [msgspec.json.encode(change.drop).decode()],
                )
            if parameters := spool_parameters(change, self._scratch):
                self._database.execute(f"insert into {change.table} by name select * from {READ_SPOOLS}", parameters)

    def create_table(self, name: str, types: Mapping[str, str]) -> None:
        columns = ", ".join(f"{column} {duckdb_type(data_type)}" for column, data_type in types.items())
        self._database.execute(f"create table {name} ({columns})")


@contextmanager
def empty_database() -> Iterator[Connection]:
    """For a query that reads no table, before any warehouse exists."""
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        yield DuckDBConnection(database, Path())


class DuckDBWarehouse(Warehouse):
    target = "duckdb"

    def __str__(self) -> str:
        return str(self.workspace.root)

    def dbt_environment(self) -> Mapping[str, str]:
        # dbt runs in the workspace. A profile that is the same for all lets them share its parse of the project.
        return {"GHNET_WORKSPACE": "."}

    def aside(self, name: str) -> "DuckDBWarehouse":
        return DuckDBWarehouse(self.workspace.aside(name))

    def exists(self) -> bool:
        return self.workspace.database.exists()

    def reading(self) -> AbstractContextManager[DuckDBConnection]:
        cache = self.workspace.cache
        place = cache if cache.is_dir() and not self.workspace.is_read_only else Path(tempfile.gettempdir())
        # Without its threads, the allocator keeps what a finished query used.
        settings = {"memory_limit": _READING_MEMORY, "allocator_background_threads": "true"}
        return self._connect(True, **settings, temp_directory=str(place / _SPILL_FOLDER))

    @contextmanager
    def reading_briefly(self) -> Iterator[Connection]:
        """Any reader shuts a writer out of the file."""
        if self.workspace.is_held():
            raise Busy(WRITER_AT_WORK)
        done = threading.Event()

        def watch() -> None:
            while not done.wait(0.05):
                if connection.is_interrupted or self.workspace.is_held():
                    connection.interrupt()

        with self.reading() as connection:
            threading.Thread(target=watch, daemon=True).start()
            try:
                yield connection
            except duckdb.Error:
                if connection.is_interrupted:
                    raise Busy(WRITER_AT_WORK) from None
                raise
            finally:
                done.set()

    def guarded_query(self, sql: str, limits: QueryLimits) -> Result:
        return sandboxed(self.workspace, sql, limits)

    def quoted(self, text: str) -> str:
        return _quoted(text)

    def stamp(self) -> object:
        facts = self.workspace.database.stat()
        return facts.st_mtime_ns, facts.st_size

    @contextmanager
    def writing(self) -> Iterator[DuckDBConnection]:
        if not self.exists():
            self._create()
        # Landing is appending, which needs little memory however much is loaded.
        settings = {"memory_limit": "300MB", "threads": "2", "preserve_insertion_order": "false"}
        with self._connect(False, **settings) as connection:
            connection.create_landing_tables()
            yield connection
            land_settings(self.workspace, connection)

    def _create(self) -> None:
        """Elsewhere first: a file that was cut off within its header could never be opened."""
        draft = self.workspace.cache / "scratch" / self.workspace.database.name
        try:
            duckdb.connect(draft).close()
        except duckdb.Error as error:
            raise GhnetError(str(error)) from error
        draft.rename(self.workspace.database)

    def check(self) -> None:
        """Refuses, before anything is written, what is damaged or of a newer format."""
        if not self.exists():
            self.workspace.refuse_lost_database()
            return
        # Whoever holds it has checked it, and each connection checks again.
        if not self.workspace.is_held():
            with self.reading() as connection:
                if (tables := connection.tables()) and not any(name.startswith("landing_") for name in tables):
                    raise GhnetError(
                        f"{self.workspace.database} is another program's database. Name another folder with -w."
                    )

    @contextmanager
    def _connect(self, read_only: bool, **settings: str) -> Iterator[DuckDBConnection]:
        try:
            with self._open(read_only, settings) as database:
                database.execute("set global TimeZone = 'UTC'; set enable_progress_bar = false")
                connection = DuckDBConnection(database, self.workspace.cache / "scratch")
                connection.check_format()
                yield connection
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except duckdb.Error as error:
            if re.search(_DAMAGE, str(error)):
                raise GhnetError(
                    f"The workspace's database, {self.workspace.database}, is damaged: {str(error).splitlines()[0]}\n"
                    "Restore it from a copy, or move it away and load again."
                ) from error
            raise GhnetError(str(error)) from error

    def _open(self, read_only: bool, settings: dict[str, str]) -> duckdb.DuckDBPyConnection:
        path = self.workspace.database
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                return duckdb.connect(path, read_only, {"autoinstall_known_extensions": False, **settings})
            except (duckdb.IOException, duckdb.ConnectionException) as error:
                # The last of these means that another thread of this process has it open.
                if not re.search(r"set lock|already open|another process|different configuration", str(error)):
                    raise
                if time.monotonic() > deadline:
                    holder = re.search(r"(?:held|open) in\s+(.+?\(PID \d+\))", str(error))
                    raise Busy(
                        f"Another program has {path} open{f': {holder[1]}' if holder else ''}. "
                        "Close it or wait for it, then try again."
                    ) from error
                time.sleep(0.2)
