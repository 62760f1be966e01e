"""`ghnet report`, as a browser shows it."""

import re

import pytest

import ghnet
from tests.explore.browsing import KIT, MARKUP, Tab

pytestmark = pytest.mark.slow

OF_A_MONTH = f"from {{}} where repository = '{KIT}' and unit = 'month'"
MEASURES = f"{OF_A_MONTH.format('wave_measures')} and rule = 'author' order by wave"
AUTHORS = f"{OF_A_MONTH.format('wave_first_authors')} order by wave"
THREADS = f"from thread_months where repository = '{KIT}' and context = '{{}}' order by month"
HOURS = {"minute": 1 / 60, "hour": 1, "day": 24}


@pytest.fixture
def opened(browser, study, tmp_path):
    """A function that writes a report and opens it. Nothing but that file may be asked for."""
    tab, asked = Tab(browser, ""), []
    tab.page.on("request", lambda request: asked.append(request.url))

    def write(*names, **options):
        tab.report = ghnet.Study(study.root).report(list(names), out=tmp_path / "report.html", **options)
        tab.page.goto(tab.report.file.as_uri())
        return tab

    yield write
    tab.page.context.close()
    assert {*asked, *tab.faults} == {(tmp_path / "report.html").as_uri()}


def numbers(tab, card, column=1):
    def value(text):
        if text in ("gap", "not known"):
            return None
        number, _, unit = text.replace(",", "").partition(" ")
        if number.endswith("%"):
            return pytest.approx(float(number[:-1]) / 100, abs=0.0051)
        return pytest.approx(float(number) * HOURS[unit.rstrip("s")], rel=0.06) if unit else int(number)

    return [value(text) for text in tab.page.locator(f"#{card} tbody td:nth-of-type({column})").all_text_contents()]


def test_every_number_is_that_of_the_mart_which_its_card_names(opened, study):
    tab, checked = opened(KIT), 0
    for card in tab.each("article.card:has(table)", "id"):
        mart, column = tab.text(f"#{card} .meaning code").split(".")
        rows = {"wave_measures": MEASURES, "wave_first_authors": AUTHORS}.get(mart) or THREADS.format(
            card[: -len(column) - 1]
        )
        # March is a gap, in which `ties` is what was observed.
        expected = [None if at == 2 else value for at, (value,) in enumerate(study.peek(f"select {column} {rows}"))]
        assert numbers(tab, card) == expected, card
        checked += any(expected)
    assert checked >= 12
    assert numbers(tab, "issue_opened", 2) == [
        closed for (closed,) in study.peek(f"select closed {THREADS.format('issue')}")
    ]


def test_a_gap_shows_as_one_and_nothing_is_compared_across_it(opened):
    tab = opened(KIT)
    assert "1 of 4 periods is a gap" in tab.text("#gaps-notice")
    assert tab.page.locator("#contributors svg [id=gaps]").count() == 1
    assert tab.text("#contributors .change") == "Not compared (March 2023: it is not loaded)."
    assert (tab.report.headlines, len(tab.report.warnings)) == ([], 1)


def test_it_opens_with_what_changed_most_and_calls_small_counts_small(opened):
    tab = opened(KIT, end="2023-02")
    assert 3 <= len(tab.report.headlines) <= 4
    assert [
        text.removesuffix(" small count") for text in tab.page.locator("#headlines li").all_inner_texts()
    ] == tab.report.headlines
    for card in "contributors", "issue_opened", "pull_request_opened", "issue_open_at_end", "ties":
        before, now = numbers(tab, card)
        assert tab.text(f"#{card} .value") == str(now)
        assert tab.text(f"#{card} .change").startswith("Up" if now > before else "Down" if now < before else "The same")
        assert tab.page.locator(f"#{card} .small").count() == (min(before, now) < 10)


def test_a_period_that_is_partly_loaded_is_not_taken_for_a_fall(opened):
    tab = opened(KIT, end="2023-02-20")
    assert "January 2023" in tab.text("header .quiet")
    assert "February 2023: 71% of it is loaded" in tab.text("header")


def test_a_cohort_counts_each_person_once_and_lists_its_repositories(opened, study):
    tab = opened(KIT, "simulated/compiler", end="2023-02")
    [(people,)] = study.peek(
        f"""select count(distinct actor_key) from events where repository in ('{KIT}', 'simulated/compiler')
        and is_contribution and not is_bot and month(occurred_at) = 2"""
    )
    own = numbers(tab, "repositories")
    assert numbers(tab, "contributors")[1] == people < sum(own)
    assert own[1] == study.peek(f"select contributors {MEASURES}")[1][0]


def test_names_and_labels_stay_text(opened):
    tab = opened("r7", every="day")
    assert (tab.text("h1"), tab.page.locator("img, script").count()) == (f"odd/{MARKUP}", 0)
    assert MARKUP[:22] in tab.page.locator("#network text").all_text_contents()


def test_pseudonyms_leave_no_login_and_are_those_of_an_export(opened, study):
    tab = opened(KIT, pseudonymise=True)
    page, drawn = tab.report.file.read_text(), tab.page.locator("#network text").all_text_contents()
    assert not re.search(r"sim-|\bu\d{3,}", page)
    [network] = ghnet.Study(study.root).networks(KIT, pseudonymise=True, allow_gaps=True)
    assert {login[:8] for login in network.actors["login"]} >= set(drawn) != set()


@pytest.mark.parametrize("width", [360, 1280])
def test_it_fits_a_phone_and_a_desk_and_prints_on_a_few_pages(opened, width):
    tab = opened(KIT, "simulated/compiler")
    tab.page.set_viewport_size({"width": width, "height": 720})
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
    assert 2 <= len(re.findall(rb"/Type /Page\b", tab.page.pdf(format="A4"))) <= 6


@pytest.mark.parametrize("out", ["report", "report.pdf", "."])
def test_only_a_page_is_written(study, out):
    assert "ends in .html" in study("report", "--out", out, ok=False).stderr


def test_a_long_history_shows_its_last_24_periods_unless_a_first_day_is_given(opened):
    assert len(numbers(opened(KIT, every="day"), "contributors")) == 24
    assert len(numbers(opened(KIT, every="day", start="2023-03-31"), "contributors")) == 31
