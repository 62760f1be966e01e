"""Searching, and what a person's or a repository's view opens on."""

import networkx
import pytest
from playwright.sync_api import expect

from tests.explore.browsing import KIT

pytestmark = pytest.mark.slow

PERSON, REPOSITORY = "Find a person", "Find a repository"


@pytest.mark.parametrize(
    ("box", "typed", "title", "message"),
    [
        (REPOSITORY, "https://github.com/d3/d3", None, "d3/d3 is not in this workspace"),
        (REPOSITORY, "d3", None, "No repository here is called d3. Did you mean d3/d3-hexbin?"),
        (REPOSITORY, "https://github.com/site/site.github.com", "site/site.github.com", None),
        (REPOSITORY, "Site/Old-Name", "site/site.github.com", None),
        (REPOSITORY, "web-kit", KIT, None),
        (PERSON, "@mdo", None, "Nobody here is called mdo"),
        (PERSON, "old-jake", "JakeWharton", None),
        (PERSON, "https://github.com/jakewharton/", "JakeWharton", None),
        ("To a person", "@mdo", None, "Nobody here is called mdo"),
    ],
)
def test_enter_opens_exactly_what_is_typed_or_calls_it_absent(tab, box, typed, title, message):
    tab.open(view="path", name="talker").enter(box, typed)
    assert tab.text("h1") == title if title else message in tab.text("#message")


def test_suggestions_match_inside_names_the_most_influential_first(tab, study):
    box = tab.open().page.locator(f"[aria-label='{PERSON}']")
    box.fill("wharton")
    expect(tab.page.locator("[role=option]")).to_have_text(["JakeWharton"])
    box.fill("-")
    ranked = [row["login"] for row in study.listing("influence") if "-" in row["login"]]
    expect(tab.page.locator("[role=option]")).to_have_text(ranked[:8])


def test_the_focus_stays_and_tab_takes_the_highlighted_suggestion(tab):
    box, keys = tab.open().page.locator(f"[aria-label='{PERSON}']"), tab.page.keyboard
    box.fill("talk")
    expect(tab.page.locator("[role=option]")).to_have_text(["talker"])
    keys.press("Escape")
    expect(tab.page.locator("[role=option]")).to_have_count(0)
    expect(box).to_be_focused()
    expect(box).to_have_value("talk")
    tab.enter(PERSON, "talker")
    expect(box).to_be_focused()

    tab.click("#controls >> text=Conversations")
    expect(tab.page.locator("#controls a:has-text('Conversations')")).to_be_focused()
    tab.click("#panel li button")
    keys.press("Escape")
    expect(tab.page.locator("#panel li button")).to_be_focused()

    tab.open(view="path").page.fill("[aria-label='From a person']", "wharton")
    expect(tab.page.locator("[role=option]")).to_have_text(["JakeWharton"])
    keys.press("ArrowDown")
    keys.press("Tab")
    expect(tab.settled().page.locator("[aria-label='From a person']")).to_have_value("JakeWharton")
    expect(tab.page.locator("[aria-label='To a person']")).to_be_focused()


def test_a_person_opens_on_the_first_tab_that_has_something_or_is_given_the_reason(tab):
    assert tab.open(view="person", name="loner").text("#controls [aria-current=true]") == "Repositories"
    assert "show=repositories" in tab.page.url
    assert "Nobody else has contributed" in tab.click("#controls >> text=Acquaintances").text("#message")
    assert tab.open(view="person", name="author").text("#controls [aria-current=true]") == "Conversations"
    assert "The loaded events are stars" in tab.open(view="person", name="gazer").text("#message")


def test_co_contributors_keep_all_of_the_persons_own_ties(tab):
    tab.open(view="person", name="busy", show="co-contributors", ties=30)
    graph = networkx.parse_graphml(tab.download("graphml").decode())
    assert (networkx.is_connected(graph), graph.number_of_edges()) == (True, 70)
    assert "Left out: 10." in tab.text("#notes")


def test_long_lists_say_where_they_stop_and_go_on(tab):
    tab.open(view="query", sql="select n as source, 0 as target from range(1, 151) as numbers (n)")
    assert "These are 100 of 150." in tab.text("#panel")
    assert len(tab.click("#more").ties()) == 150

    tab.open(view="time", name="d3/d3-hexbin").click("#panel li button")
    expect(tab.page.locator("#panel .rest")).to_contain_text("These are 200 of 230.")
    tab.click("#more")
    expect(tab.page.locator("#acts a")).to_have_count(230)
    assert (len(set(tab.each("#acts a", "href"))), tab.page.locator("#more").count()) == (230, 0)


def test_hints_name_only_what_the_page_or_a_pasted_command_can_do(tab, study):
    assert tab.open(view="path", name="sim-checks[bot]", to="al").text("#message").endswith("runs only through people.")
    assert "--" not in tab.open(view="path", name="bea", to="loner", basis="commits").text("#message")
    assert f"ghnet -w {study.root} crawl nobody-at-all" in tab.open(view="person", name="nobody-at-all").text(
        "#message"
    )
