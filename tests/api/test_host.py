"""A Study as a guest in someone else's program."""

import multiprocessing
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import ghnet
from tests.support import CASES, comment, environment, write_events

LOAD = "import ghnet\nprint(ghnet.Study('workspace').load('hours').events_kept)\n"


@pytest.fixture
def hours(tmp_path):
    for hour, login in enumerate(["al", "bea", "cy"]):
        write_events(tmp_path / "hours" / f"2019-01-01-{hour}.json.gz", comment(login, f"2019-01-01T0{hour}:30:00Z"))
    return tmp_path / "hours"


@pytest.mark.parametrize("source", ["script.py", "-"])
def test_a_script_without_a_main_guard_runs_once_and_in_silence(hours, tmp_path, source):
    (tmp_path / "script.py").write_text(LOAD)
    command = [sys.executable, source]
    done = subprocess.run(command, input=LOAD, capture_output=True, text=True, cwd=tmp_path, env=environment({}))
    assert (done.stdout, done.stderr, done.returncode) == ("3\n", "", 0)


@pytest.mark.slow
def test_another_thread_can_load_and_build_in_silence(hours, tmp_path, capfd):
    study = ghnet.Study(tmp_path / "workspace")
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(study.load, hours).result().events_kept == 3
        [network] = thread.submit(study.networks, static=True, allow_gaps=True).result()
    assert [graph.ecount() for graph in network.graphs()] == [3]
    assert capfd.readouterr() == ("", "")


def test_the_hosts_own_children_live_on_and_no_worker_does(hours, tmp_path):
    child = multiprocessing.get_context("spawn").Process(target=time.sleep, args=[600])
    child.start()
    try:
        before = psutil.Process().children()
        ghnet.Study(tmp_path / "workspace").load(hours)
        assert child.is_alive()
        assert psutil.Process().children() == before
    finally:
        child.kill()
        child.join()


def test_a_killed_worker_is_an_error_and_the_next_load_goes_on(hours, tmp_path):
    before = set(psutil.Process().children())

    def kill_workers(notice):
        for worker in set(psutil.Process().children()) - before:
            worker.kill()

    for hour in range(3, 20):
        write_events(hours / f"2019-01-01-{hour}.json.gz", comment(f"p{hour}", f"2019-01-01T{hour:02}:30:00Z"))
    with pytest.raises(ghnet.GhnetError, match="worker process was killed"):
        ghnet.Study(tmp_path / "workspace", progress=kill_workers).load(hours)
    report = ghnet.Study(tmp_path / "workspace").load(hours)
    assert report.files_read + report.files_skipped == 20


def test_workers_end_when_their_host_is_killed(hours, tmp_path):
    script = "import ghnet; ghnet.Study('workspace', progress=lambda _: input('loading\\n')).load('hours')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes, cwd=tmp_path) as host:
        assert host.stdout.readline() == b"loading\n"
        workers = psutil.Process(host.pid).children()
        host.kill()

    def is_at_work(worker):
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(is_at_work, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert workers
    assert not any(map(is_at_work, workers))


def test_an_idle_study_its_results_and_its_errors_block_no_writer(built_cases, tmp_path):
    other = built_cases.copy(tmp_path)
    study = ghnet.Study(other.root)
    [network] = study.networks("bots/app", start="2025-06", end="2025-06", allow_gaps=True)
    next(rows := iter(study.sql("select * from range(30000)")))
    next(events := iter(study.events()))
    with pytest.raises(ghnet.GhnetError) as caught:
        study.sql("select error('late') from range(30000) as numbers (n) where n = 29999")
    other.in_new_process("forget", CASES / "events")
    assert (sum(1 for _ in rows), next(events).sequence > 0, "late" in str(caught.value)) == (29999, True, True)
    assert [graph.ecount() for graph in network.graphs()] == [1]
