"""Each figure's latest value and its change since the period before, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ghnet.network.health import Health
from ghnet.network.wave_quality import WaveQuality
from ghnet.options import Unit
from ghnet.publish.report.questions import BACKLOG, NETWORK, QUESTIONS, Figure, ReportQuestion

SMALL = 10
"""A figure that rests on fewer is called small."""
# The archive lacks a few hours in most months. More than this would pass for a fall.
_WHOLE = 0.95
_HEADLINES = 4


@dataclass(frozen=True)
class ReportPeriod:
    name: str
    is_gap: bool
    doubt: str
    """Why its counts cannot be set against another period's. Empty if they can."""


def periods_of(health: Health) -> list[ReportPeriod]:
    unit = health.network.options.every
    assert isinstance(unit, Unit)
    return [ReportPeriod(_name(q, unit), not q.verdict.is_work_known, _doubt(q)) for q in health.qualities]


def _name(quality: WaveQuality, unit: Unit) -> str:
    day = quality.wave.first
    return {
        Unit.MONTH: f"{day:%B %Y}",
        Unit.QUARTER: f"Q{(day.month + 2) // 3} {day.year}",
        Unit.HALF_YEAR: f"H{(day.month + 5) // 6} {day.year}",
        Unit.YEAR: str(day.year),
        Unit.WEEK: f"the week of {day}",
    }.get(unit, str(day))


def _doubt(quality: WaveQuality) -> str:
    wave, hours = quality.wave, quality.coverage
    if hours.switched_off:
        return "issues or pull requests are missing"
    if (loaded := hours.usable + hours.assumed) < _WHOLE * wave.unit_hours:
        return f"{int(100 * loaded / wave.unit_hours)}% of it is loaded" if loaded else "it is not loaded"
    return ""


def latest_of(periods: Sequence[ReportPeriod]) -> int | None:
    """The last period that is whole, or failing that the last that is no gap."""
    known = [at for at, period in enumerate(periods) if not period.is_gap]
    return max([at for at in known if not periods[at].doubt] or known, default=None)


@dataclass(frozen=True)
class FigureChange:
    figure: Figure
    period: str
    value: str
    """Empty if it is not known."""
    text: str
    """How it compares with the period before, or why it does not."""
    is_small: bool = False
    size: float = 0
    """The difference over the greater of the two values, or for shares the difference itself."""
    headline: str = ""


def change_of(figure: Figure, health: Health, periods: Sequence[ReportPeriod]) -> FigureChange:
    if (at := latest_of(periods)) is None:
        return FigureChange(figure, "", "", "Every period is a gap.")
    values: list[Any] = [
        row[figure.column] if not period.is_gap else None for row, period in zip(health.values, periods, strict=True)
    ]
    is_latest = values[at] is not None
    if not is_latest and (at := max((n for n in range(at) if values[n] is not None), default=None)) is None:
        return FigureChange(figure, "", "", figure.if_unknown)
    now, name, value = values[at], periods[at].name, in_words(figure, values[at])
    doubted = [period for period in periods[max(at - 1, 0) : at + 1] if period.doubt]
    is_comparable = at > 0 and values[at - 1] is not None and not doubted
    bases = [row[figure.base or figure.column] for row in health.values[at - is_comparable : at + 1]]
    is_small = None not in bases and min(bases) < SMALL
    if not is_comparable:
        why = f"{doubted[-1].name}: {doubted[-1].doubt}" if doubted else "the period before is not known"
        return FigureChange(figure, name, value, f"Not compared ({why}).", is_small)
    before, earlier = values[at - 1], periods[at - 1].name
    value, was = (in_words(figure, each, max(now, before)) for each in (now, before))
    if was == value:
        return FigureChange(figure, name, value, f"The same as in {earlier}.", is_small)
    size = abs(now - before) / (1 if figure.unit == "share" else max(now, before))
    has_percent = figure.unit == "count" and not (figure.base or figure.is_least or is_small)
    rise = f" {abs(now - before) / before:.0%}" if has_percent else ""
    text = f"{'Up' if now > before else 'Down'}{rise} from {was} in {earlier}."
    headline = f"{figure.title} {'rose' if now > before else 'fell'} from {was} to {value}." if is_latest else ""
    return FigureChange(figure, name, value, text, is_small, size, headline)


def in_words(figure: Figure, value: Any, beside: float = 0) -> str:
    """A time is in the unit that suits it, or the longer one `beside` it if that would not round it to nothing."""
    if value is None:
        return "not known"
    if figure.unit == "share":
        return "under 1%" if 0 < value < 0.01 else "over 99%" if 0.99 < value < 1 else f"{value:.0%}"
    if figure.unit == "count":
        return f"{value:,}"
    longer = min(max(value, beside), 10 * value)
    amount, unit = (value * 60, "minute") if longer < 1 else (value, "hour") if longer < 48 else (value / 24, "day")
    return _counted(round(amount, 1 if amount < 10 and unit != "minute" else None), unit)


def _counted(number: float, noun: str) -> str:
    plural = "people" if noun == "person" else f"{noun}s"
    return f"{number:,g} {noun if number == 1 else plural}"


def answer_to(question: ReportQuestion, first: FigureChange, health: Health, periods: Sequence[ReportPeriod]) -> str:
    if not first.value:
        return "The loaded data cannot tell."
    row = health.values[at := [period.name for period in periods].index(first.period)]
    if question is BACKLOG:
        when = f"In what is loaded of {first.period}" if periods[at].doubt else f"In {first.period}"
        return f"{when}, {' and '.join(_growths(row))}."
    value = first.value
    if first.figure.unit == "count":
        value = _counted(row[first.figure.column], "pair" if question is NETWORK else "person")
    small = " The counts are small." if first.is_small else ""
    return f"{question.answer.format(period=first.period, value=value)} {first.text}{small}"


def _growths(row: Any) -> Iterator[str]:
    for context, things in ("issue", "issues"), ("pull_request", "pull requests"):
        growth = row[f"{context}_opened"] - row[f"{context}_closed"]
        how = f"{'grew' if growth > 0 else 'shrank'} by {abs(growth):,}" if growth else "stayed the same"
        yield f"the backlog of {things} {how}"


def headlines_of(changes: dict[Figure, FigureChange]) -> list[FigureChange]:
    """The greatest changes, one at most for each question. Those of small counts come last."""

    def weight(change: FigureChange) -> tuple[bool, float]:
        return not change.is_small, change.size

    moved = ([changes[figure] for figure in question.figures if changes[figure].headline] for question in QUESTIONS)
    return sorted((max(found, key=weight) for found in moved if found), key=weight, reverse=True)[:_HEADLINES]
