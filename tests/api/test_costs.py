"""What a download or a sync will cost is said before it starts."""

import io
import sys

import pytest

import ghnet
from ghnet.cli.terminal import Terminal
from tests.github.invented import app
from tests.github.standin import standing_in
from tests.support import CommandLine, serving


@pytest.mark.parametrize(("end", "questions"), [("2021-12", 1), ("2021-01-01", 0)])
def test_a_very_large_download_waits_for_a_yes(tmp_path, monkeypatch, end, questions):
    asked = []
    with serving(tmp_path) as (address, requests):
        monkeypatch.setenv("GHNET_ARCHIVE_URL", address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        with pytest.raises(ghnet.GhnetError, match="Nothing was downloaded" if questions else "is missing") as raised:
            ghnet.Study(tmp_path / "study", confirm=asked.append).load(start="2021-01-01", end=end)
    assert (len(asked), bool(requests)) == (questions, not questions)
    assert any("--target bigquery" in note for note in raised.value.__notes__) == bool(questions)


@pytest.mark.parametrize(
    ("is_terminal", "typed", "is_agreed"),
    [(False, "", True), (True, "y\n", True), (True, "\n", False), (True, "", False)],
)
def test_only_a_terminal_is_asked_and_no_answer_is_a_no(monkeypatch, is_terminal, typed, is_agreed):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert Terminal().confirm("Download 1 TB?") == is_agreed


def test_a_first_sync_says_its_calls_and_time_before_it_fetches(tmp_path):
    totals = {"data": {"r0": {"q0": {"totalCount": 60_000}, "q1": {"totalCount": 40_000}}}}
    with standing_in(app()) as github:
        github.interfere = lambda r: (
            (200, {}, totals) if "totalCount" in r else (403, {}, {}) if "/comments" in r else None
        )
        said = CommandLine(tmp_path, **github.env)("sync", "acme/app", ok=False).stderr
    assert "has 100,000 threads. Syncing it takes about 13,000 calls and 3.5 hours." in said
