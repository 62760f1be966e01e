"""Twelve real years through the stand-in, alone and over the archive."""

import gzip
import json
import shutil
import signal
import subprocess
import threading
from collections import Counter
from datetime import datetime, timedelta

import pytest

from tests.github.recorded import secp256k1
from tests.github.standin import TOKEN, standing_in
from tests.support import BIN, CommandLine, environment, read_csv, real_data, write_events

pytestmark = pytest.mark.real_data

NAME = "bitcoin-core/secp256k1"


@pytest.fixture(scope="module")
def synced(tmp_path_factory):
    """The first try is killed halfway."""
    with standing_in(secp256k1()) as github:
        study, halfway = CommandLine(tmp_path_factory.mktemp("synced"), **github.env), threading.Event()
        github.interfere = lambda request: halfway.set() if len(github.requests) == 185 else None
        with subprocess.Popen([BIN / "ghnet", "-w", study.root, "sync", NAME], env=environment(github.env)) as process:
            while not halfway.wait(0.05):
                assert process.poll() is None
            process.send_signal(signal.SIGKILL)
        assert study.peek("select synced_at from landing_github_syncs") == [(None,)]
        github.requests.clear()
        study.said = study("sync", NAME).stderr
        study.calls = [len(github.requests)]
        study("sync")
        study.calls.append(len(github.requests) - study.calls[0])
    study("build")
    return study


def acts(study):
    columns = "occurred_at::text, kind, coalesce(source_key[2:], ''), coalesce(target_key[2:], '')"
    study("build")
    return Counter(study.peek(f"select {columns}, replace(outcome, 'bot', 'tie') from interactions"))


@pytest.fixture(scope="module")
def expected():
    rows = read_csv(gzip.decompress((real_data() / "expected" / "secp256k1.csv.gz").read_bytes()).decode())
    return Counter(tuple(row[c] for c in ("occurred_at", "kind", "source_id", "target_id", "outcome")) for row in rows)


def test_a_sync_alone_gives_the_expected_acts(synced, expected):
    assert acts(synced) == expected
    assert synced.peek("select count(*) from people where login like 'Copilot%' and login != 'Copilot'") == [(0,)]
    assert synced.peek("select kind, count(*) from gestures group by 1 order by 1") == [
        ("assigned", 22),
        ("review_requested", 41),
    ]
    assert not [path for path in synced.root.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]


def test_a_rerun_continues_and_a_sync_with_no_change_is_cheap(synced):
    assert synced.calls[0] < 185
    assert synced.calls[1] < 10


def test_a_synced_period_is_whole_and_what_the_api_lacks_is_null(synced, tmp_path):
    waves = synced.listing("export", "--from=2013", "--to=2025", "--every=year", "--out", tmp_path)
    assert [wave["coverage"] for wave in waves] == ["100%"] * 13
    [month] = synced.listing("series", "--from=2021-03", "--to=2021-03")
    assert (month["committers"], month["stargazers"], month["collaborators_added"], month["coverage"]) == (
        "",
        "",
        "",
        "1.0",
    )
    assert int(month["members"]) >= int(month["pull_requesters"]) > 0


def as_is(event):
    return event


def stubbed(event):
    """From 2026, as the archive now has it, and a few seconds late: no authors, and `merged` by the author."""
    if event["created_at"] < "2026":
        return event
    payload = event["payload"]
    if "pull_request" in payload:
        author = payload["pull_request"].pop("user")
        if payload["action"] == "closed" and payload["number"] % 2:
            payload["action"], event["actor"] = "merged", author or event["actor"]
    late = datetime.fromisoformat(event["created_at"]) + timedelta(seconds=int(event["id"]) % 9)
    return event | {"created_at": f"{late:%Y-%m-%dT%H:%M:%SZ}"}


@pytest.mark.parametrize("change", [as_is, stubbed])
def test_the_archive_beside_the_sync_doubles_nothing(synced, expected, tmp_path, change):
    [file] = (real_data() / "events" / "secp256k1").iterdir()
    events = [change(json.loads(line)) for line in gzip.decompress(file.read_bytes()).splitlines()]
    both = CommandLine(shutil.copytree(synced.root, tmp_path / "both"))
    both("load", write_events(tmp_path / "events.json", *events))
    assert acts(both) == expected
    # Three closes are in the timeline twice, in one second.
    assert both.peek("select count(*), count(event_id) from events") == [(len(events) - 3, len(events) - 3)]
