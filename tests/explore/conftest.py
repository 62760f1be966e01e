from datetime import UTC, datetime

import pytest

from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan
from tests.explore.browsing import MARKUP, Tab, chromium, exploring
from tests.github.invented import app, neighbourhood
from tests.github.standin import standing_in
from tests.simulated import land_histories
from tests.support import CommandLine, comment, write_events

PLAN = Plan(1, datetime(2023, 1, 1, tzinfo=UTC), 120, people=30, threads=90)


def odd_events():
    """Names that are markup or begin alike, a renamed account and repository, a long tie, and people with little."""
    at = "2023-01-05T{:02}:{:02}:00Z".format

    def other(kind, login, repository):
        return comment(login, at(0, 0), repository) | {"type": kind, "payload": {}}

    talk = [comment("talker", at(n // 60, n % 60), (8, "d3/d3-hexbin")) for n in range(230)]
    for number, event in enumerate(talk):
        event["payload"]["comment"]["id"] = number
    renamed = comment("JakeWharton", at(1, 0), (9, "site/site.github.com"))
    before = comment("old-jake", at(0, 0), (9, "site/old-name"))
    before["actor"]["id"] = renamed["actor"]["id"]
    many = [other("PushEvent", login, (1000 + n, f"many/r{n}")) for n in range(40) for login in ("busy", f"mate{n}")]
    return [
        comment(MARKUP, at(0, 0), (7, f"odd/{MARKUP}")),
        comment("mdozmorov", at(0, 0), (8, "d3/d3-hexbin")),
        other("PushEvent", "loner", (10, "loner/notes")),
        other("WatchEvent", "gazer", (10, "loner/notes")),
        *talk,
        *many,
        before,
        renamed,
    ]


@pytest.fixture(scope="session")
def explored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explored")
    for file in simulate(folder / "events", PLAN).files:
        if file.name.startswith("2023-03"):
            file.unlink()
    write_events(folder / "events" / "odd.json", *odd_events())
    with standing_in(app()) as github:
        neighbourhood(github)
        study = CommandLine(folder / "workspace", **github.env)
        study("load", folder / "events")
        study("sync", "acme/app")
        study("crawl", "al", "--hops=3")
    land_histories(study, PLAN)
    study("influence")
    return CommandLine(study.root)


@pytest.fixture(scope="module")
def study(explored):
    """January to April 2023 without March, with git histories, a synced repository, a crawl and `odd_events`."""
    return explored


@pytest.fixture(scope="module")
def url(study):
    with exploring(study.root) as found:
        yield found


@pytest.fixture(scope="module")
def browser():
    with chromium() as found:
        yield found


@pytest.fixture
def tab(browser, url):
    found = Tab(browser, url)
    yield found
    found.page.context.close()
    assert found.faults == []
