"""Cutting a period into waves, and how much of each was loaded."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from ghnet.errors import GhnetError
from ghnet.periods import Period
from ghnet.publish.options import Unit

MAX_WAVES = 10_000
_DAY = timedelta(days=1)
_MONTHS = {Unit.MONTH: 1, Unit.QUARTER: 3, Unit.HALF_YEAR: 6, Unit.YEAR: 12}


class LoadedDay(NamedTuple):
    """A row of the `coverage` mart."""

    day: date
    usable_hours: int
    assumed_hours: int
    thin_hours: int
    first_hour: int
    last_hour: int
    synced_hours: int = 0


@dataclass(frozen=True)
class Wave:
    number: int
    first: date
    last: date
    hours: int
    unit_hours: int
    """What it would have if the period did not cut it short."""

    @property
    def is_complete(self) -> bool:
        return self.hours == self.unit_hours

    @property
    def length(self) -> str:
        if self.hours % 24 or self.hours < 48:
            return f"{self.hours:,} of {self.unit_hours:,} hours"
        return f"{self.hours // 24} of {self.unit_hours // 24} days"

    def __str__(self) -> str:
        if (self.first.day, (self.last + _DAY).day) != (1, 1):
            return str(self.first) if self.first == self.last else f"{self.first} to {self.last}"
        first, last = f"{self.first:%Y-%m}", f"{self.last:%Y-%m}"
        return first if first == last else f"{first} to {last}"


@dataclass
class Coverage:
    hours: int
    usable: int = 0
    assumed: int = 0
    thin: int = 0
    synced: int = 0
    """Of the usable hours, those that the API gave."""

    @property
    def share(self) -> float | None:
        """None where part of the wave rests on a file that is not named as an archive hour."""
        return None if self.assumed else self.usable / self.hours

    @property
    def is_gap(self) -> bool:
        return 2 * (self.usable + self.assumed) < self.hours

    @property
    def percent_lacking(self) -> int:
        """Rounded down, so that 100% means every hour."""
        return 100 * (self.hours - self.usable - self.assumed) // self.hours

    @property
    def is_short(self) -> bool:
        return self.percent_lacking >= 5

    def __str__(self) -> str:
        # Rounded down, so that 100% means every hour and a refused wave never shows 50%.
        percent = f"{100 * (self.usable + self.assumed) // self.hours}%"
        if not self.assumed:
            return percent
        return f"at most {percent}" if self.is_gap else "unknown"


def cut_waves(period: Period, unit: Unit | None, loaded: Sequence[LoadedDay]) -> list[Wave]:
    """Calendar units, or one wave. An open end of the period falls on the first or last hour loaded."""
    if not loaded and not (period.first and period.last):
        raise GhnetError("Nothing is loaded or synced in full for these repositories. Run that command again.")
    first, hours_before = (period.first, 0) if period.first else min((d.day, d.first_hour) for d in loaded)
    last, last_hour = (period.last, 23) if period.last else max((d.day, d.last_hour) for d in loaded)
    if first > last:
        span = f"{min(d.day for d in loaded)} to {max(d.day for d in loaded)}"
        raise GhnetError(f"Nothing is loaded in that period: the events run from {span}.")
    waves: list[Wave] = []
    begins = first
    while begins <= last:
        if len(waves) == MAX_WAVES:
            raise GhnetError(f"{first} to {last} makes over {MAX_WAVES:,} waves. Use longer ones or a shorter period.")
        start, following = _unit_around(begins, unit) if unit else (first, last + _DAY)
        ends = min(following - _DAY, last)
        hours = 24 * ((ends - begins).days + 1) - hours_before * (begins == first) - (23 - last_hour) * (ends == last)
        waves.append(Wave(len(waves), begins, ends, hours, 24 * (following - start).days))
        begins = following
    return waves


def without_stubs(waves: Sequence[Wave], period: Period) -> tuple[list[Wave], list[Wave]]:
    """Parts off a wave at an open end of the period that is under half of its unit. One wave always stays."""
    ends = {wave for wave, day in ((waves[0], period.first), (waves[-1], period.last)) if day is None}
    stubs = sorted((wave for wave in ends if 2 * wave.hours < wave.unit_hours), key=lambda w: (w.hours, w.number))
    stubs = sorted(stubs[: len(waves) - 1], key=lambda wave: wave.number)
    kept = (wave for wave in waves if wave not in stubs)
    return [replace(wave, number=number) for number, wave in enumerate(kept)], stubs


def _unit_around(day: date, unit: Unit) -> tuple[date, date]:
    """The first day of the unit that a day is in, and of the next."""
    if unit == Unit.DAY:
        return day, day + _DAY
    if unit == Unit.WEEK:
        monday = day - day.weekday() * _DAY
        return monday, monday + 7 * _DAY
    month = (day.month - 1) // _MONTHS[unit] * _MONTHS[unit]
    years, following = divmod(month + _MONTHS[unit], 12)
    return date(day.year, month + 1, 1), date(day.year + years, following + 1, 1)


def measure_coverage(waves: Sequence[Wave], loaded: Sequence[LoadedDay]) -> list[Coverage]:
    coverages = [Coverage(wave.hours) for wave in waves]
    firsts = [wave.first for wave in waves]
    # A sync reaches back to the repository's making, and before that there was nothing to miss.
    born = min((day.day for day in loaded if day.synced_hours), default=date.min)
    for wave, coverage in zip(waves, coverages, strict=True):
        if wave.first < born:
            coverage.usable = coverage.synced = wave.hours - 24 * max((wave.last - born).days + 1, 0)
    for day in loaded:
        if max(waves[0].first, born) <= day.day <= waves[-1].last:
            coverage = coverages[bisect_right(firsts, day.day) - 1]
            coverage.usable += day.usable_hours
            coverage.assumed += day.assumed_hours
            coverage.thin += day.thin_hours
            coverage.synced += day.synced_hours
    return coverages


def refuse_too_few(waves: Sequence[Wave], min_waves: int) -> None:
    if min_waves > len(waves):
        raise GhnetError(f"--min-waves is {min_waves}, but the period has only {len(waves)}. Lower it.")


def refuse_gaps(name: str, waves: Sequence[Wave], coverages: Sequence[Coverage]) -> None:
    gaps = [(wave, coverage) for wave, coverage in zip(waves, coverages, strict=True) if coverage.is_gap]
    if not gaps:
        return
    remedy = f"Load them with `ghnet load --repo {name} --from {gaps[0][0].first} --to {gaps[-1][0].last}`"
    remedy += f" or `ghnet sync {name}`"
    if 2 * sum(coverage.thin for _, coverage in gaps) > sum(coverage.hours for _, coverage in gaps):
        remedy = (
            "Their hours are thin: the archive lost most of their issue and pull request events. "
            f"Fetch them with `ghnet sync {name}` or from a fuller copy (set GHNET_ARCHIVE_URL and add --reload)"
        )
    runs = groupby(zip(waves, coverages, strict=True), lambda pair: pair[1].is_gap)
    sound = max(([wave for wave, _ in run] for is_gap, run in runs if not is_gap), key=len, default=[])
    example = f" such as --from {sound[0].first} --to {sound[-1].last}" if sound else ""
    raise GhnetError(
        f"Under half of the hours are usable for {name} in {first_few([f'{w} ({c})' for w, c in gaps])}, so those "
        f"waves would look quieter than they were. {remedy}, choose another period{example}, or pass --allow-gaps."
    )


def first_few(waves: Sequence[str]) -> str:
    return ", ".join(waves[:12]) + f" and {len(waves) - 12:,} more" * (len(waves) > 12)
