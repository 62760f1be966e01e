"""What differs on Windows, as nearly as it can be shown elsewhere."""

import mimetypes
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from ghnet import Study
from ghnet.collect.archive.reader import read_source
from ghnet.warehouse.dbt_process import run_in_dbt
from ghnet.workspace.workers import Pool
from tests.support import BIN, environment

TELLS_ITS_INPUT = """
import json, os, stat

def main():
    kind = "a pipe" if stat.S_ISFIFO(os.fstat(0).st_mode) else "no pipe"
    print(json.dumps({"info": {"name": "PrintEvent", "msg": f"ghnet: {kind}"}}))
"""
NEVER_ENDS = """
import json, os, time

def main():
    print(json.dumps({"info": {"name": "PrintEvent", "msg": f"ghnet: {os.getpid()}"}}))
    time.sleep(600)
"""
RUNS_DBT = """
from ghnet.warehouse.dbt_process import run_in_dbt

run_in_dbt(["in_place:main"], ".", {}, lambda line: print(line, flush=True))
"""


@pytest.fixture
def in_place_of_dbt(tmp_path, monkeypatch):
    """A function that makes a program the module `in_place`."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "in_place.py").write_text


def test_dbts_standard_input_is_no_pipe_that_a_thread_reads(in_place_of_dbt):
    """Windows would make NumPy's import, which looks at the standard input, wait for that thread."""
    printed = []
    in_place_of_dbt(TELLS_ITS_INPUT)
    run_in_dbt(["in_place:main"], Path(), {}, printed.append)
    assert printed == ["no pipe"]


@pytest.mark.skipif(sys.platform != "linux", reason="It looks in /proc.")
def test_nor_is_that_of_a_worker_which_reads_files():
    with Pool(read_source, 1, 1) as pool:
        [worker] = pool._workers
        # Its answer shows that it has started.
        with pytest.raises(AttributeError):
            worker.do(None)
        assert Path(f"/proc/{worker.process.pid}/fd/0").readlink() == Path("/dev/null")


def test_dbt_does_not_outlive_a_ghnet_that_is_killed(in_place_of_dbt):
    in_place_of_dbt(NEVER_ENDS)
    with subprocess.Popen([sys.executable, "-c", RUNS_DBT], stdout=subprocess.PIPE) as ghnet:
        dbt = psutil.Process(int(ghnet.stdout.readline()))
        ghnet.kill()
    # Where nothing reaps an orphan, it stays as a zombie.
    with suppress(psutil.NoSuchProcess):
        for _ in range(600):
            if dbt.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.05)
        dbt.kill()
        pytest.fail("dbt went on running")


def test_piped_output_is_utf8_whatever_the_systems_encoding(built_cases):
    """Windows gives a pipe its ANSI code page, which has few of the world's letters."""
    legacy = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    arguments = [BIN / "ghnet", "-w", built_cases.root, "sql", "select chr(321) || chr(26446) as name"]
    done = subprocess.run(arguments, capture_output=True, env=environment(legacy))
    assert done.stdout == "name\nŁ李\n".encode(), done.stderr


def test_the_explorers_files_have_their_types_whatever_the_system_says(built_cases, monkeypatch):
    """Windows takes them from its registry, which often has text/plain. A browser then refuses to run the page."""
    mimetypes.init()
    for suffix in (".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    with Study(built_cases.root).explore(port=0) as explorer:
        types = [
            httpx.get(f"{explorer.address.rstrip('/')}/static/{name}", trust_env=False).headers["content-type"]
            for name in ("app.js", "style.css")
        ]
    assert types == ["text/javascript; charset=utf-8", "text/css; charset=utf-8"]
