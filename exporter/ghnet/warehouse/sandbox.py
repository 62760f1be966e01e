"""Running an untrusted query on DuckDB, in a process of its own: not all of DuckDB's work can be interrupted."""

import json
import math
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import duckdb

from ghnet.errors import Busy, GhnetError
from ghnet.warehouse.base import ONE_SELECT, QueryLimits, Result, plain_cell
from ghnet.workspace.folder import Workspace

WRITER_AT_WORK = "Another ghnet command is writing to this workspace."


def sandboxed(workspace: Workspace, sql: str, limits: QueryLimits) -> Result:
    if workspace.is_held():
        raise Busy(WRITER_AT_WORK)
    request: bytes | None = json.dumps([str(workspace.database), sql, asdict(limits)]).encode()
    deadline, answer = time.monotonic() + limits.seconds, None
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-P", "-m", __name__], **pipes) as process:
        try:
            while answer is None:
                with suppress(subprocess.TimeoutExpired):
                    answer, _ = process.communicate(request, timeout=0.05)
                request = None
                if workspace.is_held():
                    raise Busy(WRITER_AT_WORK)
                if answer is None and time.monotonic() > deadline:
                    raise GhnetError(
                        f"The query was stopped after {limits.seconds:g} seconds. `ghnet sql` has no limit."
                    )
        finally:
            process.kill()
    if process.returncode:
        raise GhnetError("The query was stopped: it needs too much memory. `ghnet sql` has no limit.")
    error, columns, rows = json.loads(answer)
    if error:
        raise GhnetError(error)
    return Result(columns, map(tuple, rows))


def _run(path: str, sql: str, limits: QueryLimits) -> tuple[list[str], list[list[object]]]:
    config: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "memory_limit": f"{limits.memory_bytes}B",
        "threads": 2,
    }
    with duckdb.connect(path, read_only=True, config=config) as database:
        # Without the file system too, a query could still read the database's own file.
        database.execute(
            "set TimeZone = 'UTC'; set enable_progress_bar = false; set temp_directory = '';"
            "set enable_external_access = false; set disabled_filesystems = 'LocalFileSystem';"
            "set lock_configuration = true"
        )
        statements = database.extract_statements(sql)
        # DuckDB makes several statements of a PIVOT, the first of which lists its values in a temporary type.
        if len(statements) != 1 or statements[0].type not in (duckdb.StatementType.SELECT, duckdb.StatementType.MULTI):
            raise GhnetError(ONE_SELECT)
        result = database.execute(statements[0])
        columns, size = [column[0] for column in result.description], 0
        rows: list[list[object]] = []
        while len(rows) <= limits.rows and (row := result.fetchone()) is not None:
            rows.append(list(map(plain_cell, row)))
            if (size := size + len(str(rows[-1]))) > limits.memory_bytes // 32:
                raise GhnetError("The result is too large to show. Select fewer columns or rows.")
        return columns, rows


def _main() -> None:
    path, sql, given = json.load(sys.stdin)
    limits = QueryLimits(**given)
    if sys.platform == "linux":
        import resource

        # DuckDB does not count every allocation. The time is a backstop, should the parent be killed.
        resource.setrlimit(resource.RLIMIT_DATA, (2 * limits.memory_bytes,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(3 * limits.seconds),) * 2)
    try:
        answer = None, *_run(path, sql, limits)
    except (duckdb.Error, GhnetError) as error:
        json.dump([str(error)[:2000], [], []], sys.stdout)
    else:
        json.dump(answer, sys.stdout)


if __name__ == "__main__":
    _main()
