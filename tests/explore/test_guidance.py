"""What the page says of what it does not show, and what it keeps in its address."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.explore.browsing import KIT, Tab, exploring
from tests.support import CommandLine, comment, write_events

pytestmark = pytest.mark.slow

PERSON, REPOSITORY = "Find a person", "Find a repository"


def address(tab):
    return dict(parse_qsl(urlsplit(tab.page.url).query))


def saved_as(tab, kind="graphml"):
    with tab.page.expect_download() as download:
        tab.page.click(f"#{kind}")
    return download.value.suggested_filename


def pushes(login, repositories):
    at = "2019-01-01T00:30:00Z"
    return [
        comment(login, at, found) | {"id": f"{login}{found[0]}", "type": "PushEvent", "payload": {}}
        for found in repositories
    ]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A name that two repositories held, a person in many small ones, and a month of which three days are loaded."""
    folder = tmp_path_factory.mktemp("small")
    crowded = [event for n in range(21) for m in range(3) for event in pushes(f"p{n}x{m}", [(100 + n, f"big/r{n}")])]
    roaming = [
        event for n in range(30) for login in ("roamer", f"m{n}") for event in pushes(login, [(200 + n, f"s/r{n}")])
    ]
    write_events(
        folder / "events" / "first.json",
        comment("al", "2019-01-01T00:30:00Z", (1, "acme/app")),
        comment("bea", "2019-01-20T00:30:00Z", (1, "acme/legacy")),
        comment("josevalim", "2019-02-03T00:30:00Z", (1, "acme/legacy")),
        comment("valid", "2019-02-01T00:30:00Z", (2, "acme/app")),
    )
    write_events(folder / "events" / "2019-01-01-0.json", *crowded, *roaming)
    later = [
        comment(login, at, (1, "acme/legacy"))
        for login, at in [("cy", "2019-03-01T00:30:00Z"), ("di", "2019-03-31T23:30:00Z")]
    ]
    write_events(folder / "events" / "second.json", *later)
    (study := CommandLine(folder / "workspace"))("load", folder / "events")
    with exploring(study.root) as url:
        yield url


@pytest.fixture
def small_tab(browser, small):
    found = Tab(browser, small)
    yield found
    found.page.context.close()
    assert found.faults == []


def test_a_failed_first_run_asks_for_data_and_then_for_a_build(browser, tmp_path):
    study = CommandLine(tmp_path / "workspace")
    with exploring(study.root) as url:
        study("load", "--repo=acme/app", "--from=2019-01-01", "--to=2019-01-01", ok=False)
        tab = Tab(browser, url).open()
        assert "There is nothing in" in tab.text("#message")
        study("load", write_events(tmp_path / "one.json", comment("al")), "--repo=acme/app")
        expect(tab.page.locator("#message")).to_contain_text("are not built yet", timeout=20_000)
        tab.page.context.close()


def test_a_name_that_was_not_found_says_to_build_once_it_is_fetched(browser, study, tmp_path):
    study = study.copy(tmp_path)
    with exploring(study.root) as url:
        tab = Tab(browser, url).open(view="repository", name="new/app")
        assert f"Then run ghnet -w {study.root} build" in tab.text("#message")
        study("load", write_events(tmp_path / "new.json", comment("al", "2023-01-05T00:30:00Z", (77, "new/app"))))
        expect(tab.page.locator("#notes")).to_contain_text("has changed since it was built", timeout=20_000)
        tab.page.context.close()


def test_a_name_that_two_repositories_held_offers_both(small_tab):
    said = small_tab.open().enter(REPOSITORY, "acme/app").text("#message")
    assert "acme/legacy (r1) and acme/app (r2)" in said
    small_tab.page.fill(f"[aria-label='{REPOSITORY}']", "acme/app")
    options = small_tab.page.locator("[role=option]")
    expect(options).to_have_text(["acme/app (r2)", "acme/app, now acme/legacy"])
    options.last.click()
    assert (small_tab.settled().text("h1"), address(small_tab)["key"]) == ("acme/legacy", "r1")


@pytest.mark.parametrize(
    ("box", "typed", "now"),
    [(PERSON, "old-jake", "JakeWharton"), (REPOSITORY, "site/old-name", "site/site.github.com")],
)
def test_a_former_name_is_suggested_and_said_to_be_followed(tab, box, typed, now):
    tab.open().page.fill(f"[aria-label='{box}']", typed[:-1])
    expect(tab.page.locator("[role=option]")).to_have_text([f"{typed}, now {now}"])
    assert f"{typed} is now called {now}." in tab.enter(box, typed).text("#notes")
    assert "is now called" not in tab.enter(box, now.upper()).text("#notes")


def test_part_of_a_login_suggests_the_whole_before_any_stranger(small_tab):
    assert "Did you mean josevalim or valid?" in small_tab.open().enter(PERSON, "valim").text("#message")


def test_the_overview_names_the_influential_whom_it_leaves_out_and_what_is_not_loaded(small_tab):
    notes = small_tab.open().text("#notes")
    assert "roamer" not in small_tab.places()
    assert "these are not drawn: roamer" in notes
    assert "missing, not zero" in notes


def test_a_month_that_is_a_gap_is_no_ordinary_bar(small_tab):
    assert "a gap, not a zero" in small_tab.open(view="time", key="r1", name="acme/legacy", at="2019-02").text("#notes")
    members = "#series figure:nth-child(2)"
    assert small_tab.each(f"{members} .gap", "x") == ["1"]
    assert small_tab.each(f"{members} .value", "fill-opacity") == ["1", "0.45", "1"]


def test_a_longer_wave_and_back_is_the_same_month(tab):
    tab.open(view="time", name=KIT, at="2023-04").choose(every="year").choose(every="month")
    assert tab.text("#wave") == "2023-04"


def test_a_choice_that_no_longer_applies_leaves_the_address_and_the_name_of_a_download(tab):
    tab.open(view="time", name=KIT, at="2023-04", context="issue", directed=1, beside="file", show="languages")
    assert address(tab.choose(rule="file")).keys() == {"view", "name", "key", "at", "rule"}
    assert saved_as(tab) == "simulated_web-kit_2023-04_file.graphml"
    expect(tab.page.locator("#measures")).to_contain_text("Density")


def test_names_that_differ_in_a_sign_download_under_different_names(tab):
    tab.open(view="query", sql="select 'a' as source, 'b' as target")
    names = set()
    for title in "C++", "C#", "C":
        with tab.page.expect_download() as download:
            tab.page.evaluate(
                "async (title) => (await import('/static/saving.js')).save(title, 'txt', new Blob(['']))", title
            )
        names.add(download.value.suggested_filename)
    assert names == {"Cplusplus.txt", "Csharp.txt", "C.txt"}


def test_only_a_table_that_a_query_reads_can_be_stale(tab):
    assert tab.open().run("select 1 as libraries").text("#table").split() == ["libraries", "1"]
    assert "not up to date" in tab.run("select * from main.library_files").text("#query-error")


def test_a_pivot_runs_and_a_long_query_is_refused_in_plain_words(tab):
    pivot = "pivot (select context, outcome from interactions) on context using count(*)"
    assert tab.open().run(pivot).text("#table").split()[:4] == ["outcome", "commit", "issue", "pull_request"]
    assert "one SELECT" in tab.run(f"{pivot}; {pivot}").text("#query-error")
    said = tab.run(f"select 1 -- {'x' * 12_000}").text("#query-error")
    assert said.startswith("The query has 12,012 characters, and the page takes 10,000.")


def test_a_control_character_in_a_label_does_not_stop_the_picture(tab):
    tab.open(view="query", sql="select 'a' || chr(1) as source, 'b' || chr(27) as target")
    assert tab.download("png").startswith(b"\x89PNG")
