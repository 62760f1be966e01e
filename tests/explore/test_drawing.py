"""What a drawing says is true, in the page and in its downloads."""

import io
import math
import re

import networkx
import pytest
from PIL import Image

from tests.explore.browsing import KIT, post

pytestmark = pytest.mark.slow


def dots(tab, kind):
    return tab.each(f".{kind}", "d")[0].count("M")


def test_people_whose_ties_are_cut_are_not_drawn_as_having_none(tab):
    wave = {"view": "time", "name": KIT, "at": "2023-02"}
    people, idle = len(tab.open(**wave).places()), dots(tab, "idle")
    assert "Ties left out" not in tab.page.text_content(".legend")
    drawn = len(tab.open(**wave, ties=3).places())
    assert (dots(tab, "idle"), dots(tab, "cut")) == (idle, people - drawn)
    assert people > drawn and "Ties left out" in tab.page.text_content(".legend")


def test_a_gap_and_a_short_wave_are_called_so(tab):
    assert (
        tab.open(view="time", name=KIT, at="2023-03").text("#message") == "This wave is a gap: its ties are not known."
    )
    assert "No tie" not in tab.page.text_content(".legend")
    assert re.search(
        r"so it has only [\d,]+ of [\d,]+ (hours|days)", tab.open(view="time", name=KIT, every="year").text("#notes")
    )
    assert "No events are loaded for 2019" in tab.open(view="time", name=KIT, at="2019").text("#notes")


def test_graphml_holds_what_is_drawn_though_the_query_would_now_give_something_else(tab):
    tab.open(view="query", sql="select n as source, n + 1 as target from range(200) as t (n) where random() < 0.3")
    graph = networkx.parse_graphml(tab.download("graphml").decode())
    assert {label for _, label in graph.nodes(data="label")} == tab.places().keys()
    assert graph.number_of_edges() == tab.page.locator(".tie").count()


def test_a_png_has_the_chosen_tie_and_its_legend_gives_weights(tab):
    def ink():
        picture = Image.open(io.BytesIO(tab.download("png"))).convert("RGB")
        drawing = picture.crop((0, picture.height - 600, picture.width, picture.height))
        return {colour: count for count, colour in drawing.getcolors(10**6)}.get((0x1C, 0x25, 0x34), 0)

    tab.open(view="time", name="d3/d3-hexbin")
    assert "Weight1230 acts" in tab.page.text_content(".legend")
    plain = ink()
    tab.click("#panel li button").page.mouse.move(0, 0)
    assert ink() > plain + 1000


def test_an_undirected_query_cannot_be_given_directions(tab):
    tab.open(view="time", name=KIT).click("#run")
    assert tab.page.is_disabled("#directed")
    tab.page.goto(f"{tab.page.url}&directed=1")
    assert not any("\u2192" in tie for tie in tab.settled().ties())
    tab.open(view="time", name=KIT, directed=1).click("#run")
    assert tab.page.is_checked("#directed") and all("\u2192" in tie for tie in tab.ties())


def test_a_person_has_one_colour_in_every_view(tab):
    views = [
        {},
        {"view": "time", "name": KIT},
        {"view": "repository", "name": KIT, "ties": 8},
        {"view": "repository", "name": "acme/app"},
    ]
    views += [{"view": "person", "name": "bea", "show": "conversations"}, {"view": "time", "name": "acme/app"}]
    seen = [tab.open(**view).fills() for view in views]
    everyone = {name: fill for fills in seen for name, fill in fills.items()}
    assert all(fills.items() <= everyone.items() for fills in seen)
    assert len(set(everyone.values())) > 4


@pytest.mark.parametrize("width", [1280, 390])
def test_the_largest_people_are_labelled_and_no_label_seems_to_be_anothers(tab, url, width):
    tab.page.set_viewport_size({"width": width, "height": 720})
    nodes = post(url, "view")["page"]["picture"]["nodes"]
    radii = sorted((node["radius"] for node in nodes if node["kind"] == "person"), reverse=True)
    largest = {node["label"] for node in nodes if node["kind"] == "person" and node["radius"] > radii[12]}
    assert len(largest) > 8 and largest <= set(tab.open().each(".labels text", "data-label"))

    script = "found => found.map(element => [element.dataset.label, element.getBoundingClientRect()])"
    discs, texts = (dict(tab.page.eval_on_selector_all(selector, script)) for selector in (".node", ".labels text"))

    def apart(text, disc):
        x, y = disc["x"] + disc["width"] / 2, disc["y"] + disc["height"] / 2
        across, down = max(text["left"] - x, x - text["right"], 0), max(text["top"] - y, y - text["bottom"], 0)
        return math.hypot(across, down) - disc["width"] / 2

    for label in texts.keys() - set(tab.each(".leader", "data-label")):
        assert apart(texts[label], discs[label]) < min(apart(texts[label], disc) for disc in discs.values()) + 3, label


def test_no_view_scrolls_sideways_on_a_narrow_screen(tab):
    tab.page.set_viewport_size({"width": 360, "height": 700})
    for view in (
        {"view": "time", "name": KIT, "rule": "file", "beside": "thread", "every": "quarter"},
        {"view": "person", "name": "al"},
        {"view": "person", "name": "nobody-at-all"},
        {"view": "path", "name": "bea", "to": "eve"},
        {"view": "query", "sql": "select * from threads"},
        {},
    ):
        tab.open(**view).page.click("[aria-label='Find a language']")
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 360, view
