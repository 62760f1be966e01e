"""Hourly files that go by the time at which events were observed, as OpenDigger's do."""

from datetime import datetime, timedelta

import pytest

from ghnet.collect.archive.sources import Source, expected_bytes
from tests.support import CommandLine, comment, serving, table, write_events

START = datetime.fromisoformat("2026-09-09")
DAY = ("--from=2026-09-09", "--to=2026-09-09")
# Of an hour's ten comments, four are observed in it, and the others this many hours later.
DELAYS = (0, 0, 0, 0, 1, 1, 2, 2, 5, 20)


def write_hours(folder, hours, delays=DELAYS):
    def made(hour, number):
        at = START + timedelta(hours=hour - delays[number], minutes=number)
        return comment(f"p{at:%d%H%M}", f"{at.isoformat()}Z") | {"id": str(number)}

    for hour in hours:
        name = f"{START + timedelta(hours=hour):%Y-%m-%d}-{hour % 24}"
        write_events(folder / f"{name}.json.gz", *(made(hour, number) for number in range(len(delays))))
        (folder / f"{name}.manifest.json").write_text('{"count": 10, "size": 1, "sha256": "0"}')
    return folder


def usable(study):
    study("status")
    return study.peek("select day(day), usable_hours from coverage order by day")


def test_a_download_reads_the_day_after_and_has_every_event_of_the_period(tmp_path):
    with serving(write_hours(tmp_path / "hours", range(72))) as (address, asked):
        study = CommandLine(tmp_path / "study", GHNET_ARCHIVE_URL=address)
        study("run", "acme/app", *DAY, "--every=day", "--out", tmp_path)
    assert len(asked) == 48
    assert [wave["acts_tie"] for wave in table(tmp_path / "acme_app" / "waves.csv")] == ["240"]
    # The last five hours still wait for a fifth of their events.
    assert usable(study) == [(9, 24), (10, 19)]


@pytest.mark.slow
def test_an_hour_is_not_loaded_until_the_files_that_hold_its_events_are(study, tmp_path):
    study("load", write_hours(tmp_path / "hours", [hour for hour in range(24) if hour != 10]))
    assert usable(study) == [(9, 15)]
    write_hours(tmp_path / "hours", range(72))
    assert "the day after is read too" in study("load", tmp_path / "hours", *DAY).stderr
    assert usable(study) == [(9, 24), (10, 19)]


def test_files_that_go_by_the_time_of_their_events_need_no_further_day(tmp_path):
    with serving(write_hours(tmp_path / "hours", range(48), delays=[0] * 19 + [1])) as (address, asked):
        CommandLine(tmp_path / "study", GHNET_ARCHIVE_URL=address)("load", *DAY)
    assert len(asked) == 24


def test_the_archives_poorer_hours_do_not_replace_fuller_ones(tmp_path):
    def load(folder, *more, ok=True):
        with serving(folder) as (address, _):
            return CommandLine(tmp_path / "study", GHNET_ARCHIVE_URL=address)("load", *DAY, *more, ok=ok).stderr

    poor, full = write_hours(tmp_path / "poor", range(48), delays=[0]), write_hours(tmp_path / "full", range(48))
    load(poor, "--repo=acme/app")
    load(full, "--repo=acme/app", "--reload")
    assert "under half of the events" in load(poor, "--repo=acme/app", "--reload", ok=False)
    assert len(CommandLine(tmp_path / "study").landed()) == 480


def test_the_size_of_a_download_is_that_of_its_server():
    hour = Source("2026-09-09-15.json.gz")
    assert expected_bytes(hour, "gharchive.open-digger.cn") > 10 * expected_bytes(hour, "data.gharchive.org")
