"""dbt's process. It has one of its own, because it keeps the database locked for as long as it lives."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_PRINTED = "ghnet: "
_DBT = """
import atexit, gc, json, os, pkgutil, sys, threading
# The pipe is moved first: on Windows, importing NumPy would wait for a thread that reads the standard input.
pipe = os.fdopen(os.dup(0), "rb", buffering=0)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
# Nearly all that it makes lives until it ends, so collecting garbage only costs time.
gc.disable()
atexit.register(gc.freeze)
if sys.argv[1:]:
    pkgutil.resolve_name(sys.argv[1])(*sys.argv[2:])
[function, *sys.argv[1:]], folder, variables = json.loads(pipe.readline())
# Its input closes when ghnet ends, however that happens. Left running, it would keep the database locked.
threading.Thread(target=lambda: (pipe.read(1), os._exit(1)), daemon=True).start()
os.chdir(folder)
os.environ.update(variables)
pkgutil.resolve_name(function)()
"""
# dbt's other events only announce these, or repeat them.
_ERRORS = ("RunResultError", "MainEncounteredError", "RunningOperationCaughtError")
_TRACE = ("> in macro ", "> called by ", "compiled code at ")

_waiting: ContextVar[list["subprocess.Popen[str]"]] = ContextVar("waiting")


@contextmanager
def started_early(target: str) -> Iterator[None]:
    """The first run within it takes a process that has meanwhile imported dbt, and had it parse the project."""
    token = _waiting.set(waiting := [_start("ghnet.warehouse.dbt_manifest:prepare_dbt", target)])
    try:
        yield
    finally:
        _waiting.reset(token)
        for unused in waiting:
            with unused:
                unused.terminate()


def run_in_dbt(
    command: Sequence[str], folder: Path, variables: Mapping[str, str], on_print: Callable[[str], None] | None
) -> list[str]:
    """The command starts with the function to call. Returns the lines that say why it failed, if it did."""
    errors: list[str] = []
    stray: list[str] = []
    waiting = _waiting.get([])
    with waiting.pop() if waiting else _start() as process:
        assert process.stdin and process.stdout
        # If it has ended already, its output says why.
        with suppress(OSError):
            os.write(process.stdin.fileno(), f"{json.dumps([command, str(folder), dict(variables)])}\n".encode())
        for line in process.stdout:
            try:
                event = json.loads(line)["info"]
            except (ValueError, TypeError, KeyError):
                # Python's own last words, if dbt could not start or crashed.
                stray = line.strip().splitlines() or stray
                continue
            if event["name"] in _ERRORS:
                errors += event["msg"].splitlines()
            elif event["name"] == "PrintEvent" and event["msg"].startswith(_PRINTED) and on_print:
                on_print(event["msg"].removeprefix(_PRINTED))
        process.wait()
    if not process.returncode:
        return []
    causes = [line for line in errors if line.strip() and not line.lstrip().startswith(_TRACE)]
    return causes[:8] or stray or [f"It ended with status {process.returncode}."]


def _start(*meanwhile: str) -> "subprocess.Popen[str]":
    """It calls `meanwhile`, which is a function and its arguments, and then waits for its command."""
    # DBT_* variables meant for another project would select other models or defer to other state.
    # The hosts' tokens are nothing to dbt.
    withheld = ("DBT_", "GITHUB_TOKEN", "GH_TOKEN", "GITLAB_TOKEN", "BITBUCKET_TOKEN")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(withheld)}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _DBT, *meanwhile],
        env={**environment, "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
