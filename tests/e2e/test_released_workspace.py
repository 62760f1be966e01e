"""A workspace made by the release of format 1, whose code is taken from this repository's history."""

import subprocess

import pytest

from tests.support import ROOT, CommandLine, command, comment, serving, write_events

pytestmark = pytest.mark.slow

FORMAT_1 = "d798539"
DAY = ("--from=2019-01-01", "--to=2019-01-01")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The environment in which `ghnet` runs that code."""
    folder = tmp_path_factory.mktemp("released")
    if subprocess.run(["git", "archive", "-o", folder / "code.tar", FORMAT_1], cwd=ROOT).returncode:
        pytest.skip(f"this copy of the repository lacks the commit {FORMAT_1}")
    command("tar", "-xf", folder / "code.tar", "-C", folder)
    return {"PYTHONPATH": str(folder / "exporter")}


def test_it_opens_with_the_same_acts_and_fetches_nothing_again(released, tmp_path):
    for hour in range(24):
        at, name = f"2019-01-01T{hour:02}:30:00Z", "acme/app" if hour > 2 else "al/prototype"
        events = comment(f"p{hour}", at, (1, name)), comment("other", at, (2, "x/y"))
        write_events(tmp_path / "archive" / f"2019-01-01-{hour}.json.gz", *events)
    pushes = [comment("al", "2019-03-01T00:30:00Z", (n, f"else/r{n}")) | {"type": "PushEvent"} for n in range(9, 609)]
    joined = write_events(tmp_path / "joined.json", *pushes, comment("bea", "2019-03-01T00:40:00Z"))
    with serving(tmp_path / "archive") as (url, asked):
        old = CommandLine(tmp_path / "workspace", GHNET_ARCHIVE_URL=url, **released)
        assert "No such command" in old("forget", ok=False).stderr
        old("load", joined, "--repo=acme/app")
        old("run", "acme/app", *DAY, "--out", tmp_path / "out")
        acts = old.listing("sql", "select * from interactions order by act_key")
        assert len(acts) == 25

        asked.clear()
        new = CommandLine(old.root, GHNET_ARCHIVE_URL=url)
        assert new.listing("sql", "select * from interactions order by act_key") == acts
        [wave] = new.listing("run", "acme/app", *DAY, "--out", tmp_path / "out")
        assert (wave["ties"], wave["coverage"]) == ("24", "100%")
        assert "Read 0 files" in new("load", joined, "--repo=acme/app").stderr
        assert not asked
    assert new.status("loaded")["thin hours"] == "1"
