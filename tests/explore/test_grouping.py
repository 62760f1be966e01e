"""Colours by organisation and attribute, waves between releases, and a window that is not wide."""

import networkx
import pytest
from playwright.sync_api import expect

from tests.explore.browsing import KIT, MARKUP, Tab, exploring

pytestmark = pytest.mark.slow

GREY = "#aab3c0"


def groups(tab):
    graph = networkx.parse_graphml(tab.download("graphml").decode())
    return {node["label"]: node["group"] for _, node in graph.nodes(data=True) if "group" in node}


def test_people_are_coloured_by_their_organisation_in_the_wave(tab, study):
    tab.open(view="time", name=KIT, at="2023-04", rule="file").choose(colour="organisation")
    fills = tab.fills()
    of_april = """select login, min(organisation) from affiliations
        where starts_on <= date '2023-04-30' and ends_on >= date '2023-04-01' group by login"""
    expected = {login: organisation for login, organisation in study.peek(of_april) if login in fills}
    assert groups(tab) == expected != {}
    assert {login for login, fill in fills.items() if fill != GREY} == expected.keys()
    assert len({(expected[login], fills[login]) for login in expected}) == len({fills[login] for login in expected})


def test_a_users_attribute_colours_each_wave_by_its_value_then(browser, study, tmp_path):
    quoted = MARKUP.replace('"', '""')
    (sheet := tmp_path / "people.csv").write_text(
        f'login,from,team\ntalker,2020-01-01,red\ntalker,2023-02-01,blue\nmdozmorov,,"{quoted}"\n'
    )
    with exploring(study.root, f"--attributes={sheet}") as url:
        tab = Tab(browser, url).open(view="time", name="d3/d3-hexbin").choose(colour="attribute:team")
        assert groups(tab) == {"talker": "red", "mdozmorov": MARKUP}
        assert "red" in tab.page.locator(".legend text").all_text_contents()
        assert groups(tab.click("#controls >> text=Contributors"))["talker"] == "blue"
        assert "colour" not in tab.open(view="time", name=KIT, colour="attribute:gone").page.url
        tab.page.context.close()
    assert tab.faults == []


def test_waves_between_releases_are_those_of_the_command(tab, study):
    first, *others = study.listing("measures", KIT, "--breaks=releases")
    tab.open(view="time", name=KIT, at=first["start"]).choose(every="releases")
    assert (tab.text("#wave"), tab.each("#slider", "max")) == ("v1.0", [str(len(others))])
    assert f"{first['start']} to {first['end']}" in tab.text("#notes")
    assert tab.page.locator(".tie").count() == int(first["ties"])
    expect(tab.page.locator("#measures div:has(> dt:text-is('People')) dd")).to_have_text(first["people"])
    assert "No tagged release" in tab.open(view="time", name="d3/d3-hexbin", every="releases").text("#message")


MISPLACED = """() => {
  const boxes = (selector) => new Map(
    [...document.querySelectorAll(selector)].map((e) => [e.dataset.label, e.getBoundingClientRect()]));
  const apart = (a, b) => Math.hypot(
    Math.max(a.left - b.right, b.left - a.right, 0), Math.max(a.top - b.bottom, b.top - a.bottom, 0));
  const [nodes, names] = [boxes(".node"), boxes(".labels text")];
  const largest = [...nodes].sort(([, a], [, b]) => b.width - a.width).slice(0, 8);
  return [...boxes(".leader").keys()].filter((name) =>
    largest.some(([other, node]) => other !== name && apart(names.get(name), node) < 3));
}"""
CUT = "found => found.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent)"


@pytest.mark.parametrize("width", [920, 1024, 1080, 1280])
def test_names_stay_by_their_people_and_titles_whole(tab, width):
    tab.page.set_viewport_size({"width": width, "height": 720})
    tab.open(view="time", name=KIT, every="year", rule="thread")
    assert tab.page.locator(".labels text").count() >= 10
    assert tab.page.evaluate(MISPLACED) == []
    assert tab.page.eval_on_selector_all("#series figcaption, #series b, #series .ends", CUT) == []
