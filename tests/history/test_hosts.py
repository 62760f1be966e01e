"""Cloning from a stand-in for GitHub: what is fetched, refusals, and where the token goes."""

import re
import signal
import subprocess
import threading
import time
from contextlib import suppress

import psutil
import pytest

import ghnet
from ghnet.collect.git import remote
from ghnet.errors import GhnetError
from tests.histories import History, text
from tests.history.git_host import SIGNED_IN, TOKEN, hosting
from tests.history.reading import logged_changes
from tests.support import BIN, hearing_ctrl_c

# Each test starts dozens of processes.
pytestmark = pytest.mark.slow


@pytest.fixture
def history(tmp_path):
    history = History(tmp_path / "served" / "acme" / "app.git")
    history.commit("a", {name: text(name) for name in ("edited", "moved", "stays")} | {".mailmap": "<a@b> <c@d>"})
    return history.commit("b", {"edited": None, "new": text("edited", "more")}, renames={"moved": "there"}).write()


@pytest.fixture
def host(history, tmp_path, monkeypatch):
    with hosting(tmp_path / "served") as found:
        monkeypatch.setenv("GHNET_GIT_URL", found.url)
        yield found


def reason_for(read, *arguments, **options):
    with pytest.raises(GhnetError) as refusal:
        read(*arguments, **options)
    return refusal.value.__notes__[0]


def test_only_the_mailmap_and_possible_renames_are_fetched_and_an_unchanged_head_is_not_cloned(host, history, read):
    read()
    wanted = [set(re.findall(rb"want (\w{40})", body)) for _, _, body in host.requests if b"want " in body]
    asked = (["HEAD"], ["HEAD:.mailmap"], ["HEAD:new", "HEAD~:edited"])
    assert wanted == [set(history.git("rev-parse", *names).split()) for names in asked]
    assert read.changes() == logged_changes(history.path)
    host.requests.clear()
    assert read().new_commits == 0
    assert [body for _, _, body in host.requests if b"want " in body] == []


def test_githubs_own_address_takes_the_place_of_a_remembered_path(host, history, read):
    read(history.path)
    assert host.requests == []
    read("https://github.com/acme/app")
    assert host.requests
    assert read.peek("select source from landing_history_readings") == [(None,)]


def test_refusals_are_waited_out_at_every_step(host, history, read):
    # A request that is answered lets the next step begin: the head, the clone, and the fetch of the mailmap.
    host.refusals = [401, 429, "limiting", None, None, None, 429, *[None] * 3, 401, None, "limiting"]
    assert (read().outcome, host.refusals) == ("read", [])
    assert read.changes() == logged_changes(history.path)


def test_a_pause_is_as_long_as_planned_and_is_shown(host, monkeypatch, read):
    monkeypatch.setattr(remote, "PAUSES", [0.6])
    host.refusals, times, shown = [429], [], []
    host.before_answer = lambda body: times.append(time.monotonic())
    ghnet.Study(read.root, progress=shown.append).history("acme/app")
    assert times[1] - times[0] >= 0.6
    assert any("acme/app: waiting" in notice.text for notice in shown)


@pytest.mark.parametrize(("refusal", "tries"), [(401, 4), (429, 7), ("limiting", 7)])
def test_a_lasting_refusal_is_not_gone_and_later_repositories_wait_less(host, study, refusal, tries):
    host.refusals, study.env = [refusal] * 100, {"GHNET_GIT_URL": host.url}
    said = study("history", "acme/app", "acme/other", "--jobs=1", ok=False).stderr
    assert "limiting downloads without a token. Try again later, or set GITHUB_TOKEN." in said
    assert study.peek("select outcome from landing_history_readings") == [("failed",)] * 2
    assert [path.split("/")[2] for path, _, _ in host.requests] == ["app.git"] * tries + ["other.git"] * 2


def test_mining_too_calls_a_repository_gone_only_when_a_token_shows_it(host, study):
    study.env = {"GHNET_GIT_URL": host.url}
    host.refusals = [401]
    assert "acme/deleted was not mined (failed)" in study("libraries", "mine", "acme/app", "acme/deleted").stderr
    study.env["GH_TOKEN"] = TOKEN
    assert "acme/deleted was not mined (gone)" in study("libraries", "mine").stderr


def test_the_token_goes_with_every_request_and_is_written_nowhere(host, read, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    host.refusals, seen = ["limiting"] * 100, []

    def look(body):
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                seen.append(" ".join(child.cmdline()).encode())
        seen.extend(file.read_bytes() for file in read.root.rglob("config"))

    host.before_answer = look
    report = read.study.history(["acme/app", "acme/deleted"], jobs=1)
    assert [one.outcome for one in report.repositories] == ["read", "gone"]
    assert {signed for _, signed, _ in host.requests} == {SIGNED_IN}
    written = b"".join(seen) + repr(report).encode() + str(read.peek("from landing_history_readings")).encode()
    assert b"ls-remote" in written
    assert TOKEN.encode() not in written
    assert SIGNED_IN.split()[1].encode() not in written


def test_the_token_follows_a_rename_but_reaches_no_other_host(host, read, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    with hosting(host.folder) as other:
        host.moved = {"acme/old": f"{host.url}/acme/app", "acme/left": f"{other.url}/acme/app"}
        assert [read(name=name).commits for name in host.moved] == [2, 2]
        assert read(f"{other.url}/acme/app.git").commits == 2
    assert {signed for _, signed, _ in host.requests} == {SIGNED_IN}
    assert {signed for _, signed, _ in other.requests} == {None}


def test_another_servers_token_is_not_sent_to_github(host, read, monkeypatch):
    """The stand-in plays github.com here, and GITHUB_API_URL names another server."""
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    monkeypatch.delenv("GHNET_GIT_URL")
    monkeypatch.setattr("ghnet.collect.git.addresses.GITHUB", host.url)
    assert read().commits == 2
    assert {signed for _, signed, _ in host.requests} == {None}


def test_a_rejected_token_still_reads_what_is_public(host, read, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "expired")
    assert read().notes == ["GitHub rejected the token, so it was read without one"]
    assert re.search(r"\(failed\).*correct GITHUB_TOKEN", reason_for(read, name="acme/private"))


def test_a_password_in_an_address_is_neither_stored_nor_shown(host, read):
    address = host.url.replace("//", f"//x-access-token:{TOKEN}@")
    read(f"{address}/acme/app.git")
    assert read.peek("select source from landing_history_readings") == [(f"{host.url}/acme/app.git",)]
    assert TOKEN not in reason_for(read, f"{address}/acme/deleted.git")


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_no_process_and_no_clone_and_loses_nothing(host, history, read, ending):
    read()
    before, stalled, go_on = read.rows(), threading.Event(), threading.Event()
    history.commit("c", {"more": "x"}).write()
    mailmap = history.git("rev-parse", "HEAD:.mailmap").strip()
    host.before_answer = lambda body: mailmap in body and (stalled.set() or go_on.wait(30))
    arguments = [BIN / "ghnet", "-w", read.root, "history"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, preexec_fn=hearing_ctrl_c) as process:
        assert stalled.wait(30)
        children = psutil.Process(process.pid).children(recursive=True)
        assert list(read.root.rglob("*.pack"))
        process.send_signal(ending)
        # The sweeper holds this pipe until it is done.
        assert b"Traceback" not in process.stderr.read()
    alive = psutil.wait_procs(children, timeout=2)[1]
    go_on.set()
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert (list(read.root.rglob("*.pack")), read.rows()) == ([], before)
    assert read().new_commits == 1
