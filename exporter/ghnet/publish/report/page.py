"""Putting the report's page together."""

from collections.abc import Sequence
from heapq import nlargest
from importlib import resources
from itertools import islice
from operator import attrgetter

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from ghnet.network.health import Health
from ghnet.network.wave_ties import ties_by_wave
from ghnet.publish.markup import without_controls
from ghnet.publish.report.changes import (
    SMALL,
    ReportPeriod,
    answer_to,
    change_of,
    headlines_of,
    in_words,
    latest_of,
    periods_of,
)
from ghnet.publish.report.charts import Values, draw_network, draw_series
from ghnet.publish.report.questions import NETWORK, QUESTIONS, Figure
from ghnet.version import __version__

_MOST_TIES = 40
_PSEUDONYM_SHOWN = len("p_123456")


def report_page(health: Health) -> tuple[str, list[str]]:
    """The page, and its headlines."""
    periods = periods_of(health)
    changes = {figure: change_of(figure, health, periods) for question in QUESTIONS for figure in question.figures}
    latest, headlines = latest_of(periods), headlines_of(changes)

    def series(figure: Figure) -> dict[str, Values]:
        second, *words = figure.beside or ("", "")
        columns = dict(zip(words, (figure.column, second), strict=False))
        rows = list(zip(health.values, periods, strict=True))
        return {word: [None if p.is_gap else row[name] for row, p in rows] for word, name in columns.items()}

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"with_code": _with_code, "plain": without_controls}
    template = environment.from_string((resources.files(__package__) / "page.html").read_text(encoding="utf-8"))
    page = template.render(
        health=health,
        options=health.network.options,
        periods=periods,
        latest=latest,
        headlines=headlines,
        questions=QUESTIONS,
        changes=changes,
        answer=lambda question: answer_to(question, changes[question.figures[0]], health, periods),
        series=series,
        chart=lambda figure: draw_series(periods, series(figure), figure.unit),
        network=_network(health, periods, changes[NETWORK.figures[0]].period),
        of_network=NETWORK,
        figures={figure.column: figure for figure in changes},
        in_words=in_words,
        small=SMALL,
        version=__version__,
    )
    return page, [change.headline for change in headlines]


def _network(health: Health, periods: Sequence[ReportPeriod], shown: str) -> tuple[Markup, int] | None:
    """The picture of that period, and how many ties it has."""
    network, names = health.network, [period.name for period in periods]
    if not shown:
        return None
    [layer] = next(islice(ties_by_wave(network), names.index(shown), None)).values()
    if not (ties := nlargest(_MOST_TIES, layer, attrgetter("weight"))):
        return None
    length = _PSEUDONYM_SHOWN if network.options.pseudonymise else None
    return draw_network(ties, {node.key: node.label[:length] for node in network.nodes}), len(ties)


def _with_code(text: str) -> Markup:
    parts = (
        Markup("<code>{}</code>").format(part) if at % 2 else escape(part) for at, part in enumerate(text.split("`"))
    )
    return Markup().join(parts)
