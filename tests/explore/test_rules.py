"""Over time under each rule of ties, with its measures and roles."""

import networkx
import pytest
from playwright.sync_api import expect

from tests.explore.browsing import KIT

pytestmark = pytest.mark.slow

FEBRUARY = {"view": "time", "name": KIT, "at": "2023-02"}
OF_WAVE = f"repository = '{KIT}' and unit = 'month' and wave_start = '2023-02-01'"


def drawn(tab):
    graph = networkx.parse_graphml(tab.download("graphml").decode(), force_multigraph=True)
    return sorted((*sorted(ends), facts["kind"], facts["weight"]) for *ends, facts in graph.edges(data=True))


def test_each_rule_draws_the_marts_ties_in_the_same_places_and_so_does_its_sql(tab, study):
    places = {}
    for rule in ("author", "reply", "thread", "file"):
        ends = "least(source_key, target_key), greatest(source_key, target_key)"
        expected = study.peek(
            f"select {ends}, rule, sum(weight) from wave_ties where {OF_WAVE} and rule = '{rule}' group by all"
        )
        assert drawn(tab.open(**FEBRUARY).choose(rule=rule)) == sorted(expected) != []
        assert tab.page.is_disabled("#directed") == (rule in ("thread", "file"))
        assert all(places.setdefault(name, place) == place for name, place in tab.places().items())
        assert drawn(tab.click("#run")) == sorted(expected)


def test_pairs_that_share_files_but_no_thread_stand_out_and_list_their_files(tab, study):
    ties = drawn(tab.open(**FEBRUARY).choose(rule="thread", beside="file"))
    silent = study.peek(f"select source_key, target_key, 'file only', files from wave_silent_pairs where {OF_WAVE}")
    assert [tie for tie in ties if tie[2] == "file only"] == sorted(silent) != []
    assert tab.each(".tie", "stroke").count("#d55e00") == len(silent)
    assert {"file both", "thread both", "thread only"} < {tie[2] for tie in ties}
    assert "Only a file tie" in tab.page.text_content(".legend")

    tab.click("#panel li button")
    for _ in range(2):
        expect(tab.page.locator("#acts li")).to_have_count(max(tie[3] for tie in silent))
        assert all(link.startswith(f"https://github.com/{KIT}/commits/HEAD/") for link in tab.each("#acts a", "href"))
        tab.page.reload()


def test_a_cut_of_two_rules_keeps_the_strongest_of_each(tab):
    def by_rule(ties):
        return {rule: sorted(t[3] for t in ties if t[2].startswith(rule))[::-1] for rule in ("author", "reply")}

    whole = by_rule(drawn(tab.open(**FEBRUARY, rule="author", beside="reply", ties=5000)))
    cut = by_rule(drawn(tab.open(**FEBRUARY, rule="author", beside="reply", ties=8)))
    assert cut == {rule: weights[:4] for rule, weights in whole.items()} != whole
    assert "Showing 8 ties, the strongest of each rule." in tab.text("#notes")


def test_no_pair_is_called_silent_where_its_threads_are_not_known(tab):
    ties = drawn(tab.open(view="time", name=KIT, at="2023-03", rule="file", beside="thread"))
    assert {tie[2] for tie in ties} == {"file"}
    assert "cannot be told which pairs" in tab.text("#notes")


def test_a_rule_without_its_source_says_what_to_run_and_leaves_the_way_back(tab):
    assert "history acme/app" in tab.open(view="time", name="acme/app").choose(rule="file").text("#message")
    assert tab.choose(rule="thread").click("#panel li button").text("#panel h2")
    expect(tab.page.locator("#acts small").first).to_contain_text("al wrote it \u00b7 bea: 2 acts")
    assert tab.each("#acts a", "href") == [f"https://github.com/acme/app/{path}" for path in ("issues/1", "pull/2")]


def test_the_measures_are_those_of_the_command_and_a_gap_has_none(tab, study):
    def shown():
        expect(tab.page.locator("#measures dt")).to_have_count(12)
        return dict(zip(*(tab.page.locator(f"#measures {tag}").all_inner_texts() for tag in ("dt", "dd")), strict=True))

    rows = {
        row["rule"]: row
        for row in study.listing("measures", KIT, "--ties=author,thread")
        if row["start"] == "2023-02-01"
    }
    tab.open(**FEBRUARY, rule="thread", beside="author")
    assert shown()["Ties"] == f"{rows['thread']['ties']} / {rows['author']['ties']}"
    assert shown()["Density"].startswith(f"{float(rows['thread']['density']):.2f} / ")
    assert (shown()["Core"], shown()["Newcomers"]) == (rows["author"]["core_people"], rows["author"]["newcomers"])
    tab.page.fill("#slider", "2")
    tab.settled()
    assert set(shown().values()) == {"\u2013", "\u2013 / \u2013"}


def test_people_can_be_coloured_as_core_periphery_and_newcomer(tab, study):
    colours = (
        "case when is_newcomer then '#e69f00' when is_core then '#0072b2' "
        "when contributions > 0 then '#a6d4f0' else '#aab3c0' end"
    )
    expected = dict(study.peek(f"select login, {colours} from wave_actors where {OF_WAVE} and degree > 0"))
    assert tab.open(**FEBRUARY).choose(colour="role").fills() == expected
    assert len(set(expected.values())) >= 3
    assert "#e69f00" not in tab.open(view="time", name=KIT, at="2023-01", colour="role").fills().values()
    assert "cannot be told who is new" in tab.text("#notes")
