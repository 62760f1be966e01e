from datetime import UTC, datetime

import pytest

from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan
from tests.explore.browsing import MARKUP, exploring
from tests.github.invented import app, neighbourhood
from tests.github.standin import standing_in
from tests.support import CommandLine, comment, write_events


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """January to April 2023 without March, a synced repository, a crawl, and a name that is markup."""
    folder = tmp_path_factory.mktemp("explored")
    for file in simulate(
        folder / "events", Plan(1, datetime(2023, 1, 1, tzinfo=UTC), 120, people=30, threads=90)
    ).files:
        if file.name.startswith("2023-03"):
            file.unlink()
    write_events(folder / "events" / "odd.json", comment(MARKUP, "2023-01-05T00:00:00Z", (7, f"odd/{MARKUP}")))
    with standing_in(app()) as github:
        neighbourhood(github)
        study = CommandLine(folder / "workspace", **github.env)
        study("load", folder / "events")
        study("sync", "acme/app")
        study("crawl", "al", "--hops=3")
    study("influence")
    return CommandLine(study.root)


@pytest.fixture(scope="module")
def url(study):
    with exploring(study.root) as found:
        yield found
