"""When a repository went by each of its names, and where the table loses sight of it. There are no ids to go by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from ghnet.collect.clickhouse.sought import Sought
from ghnet.collect.clickhouse.survey import NameMonth, TableSurvey, month_of

FOREVER = 2**32 - 1
_FOUR_WEEKS = 28 * 24
_NEAR = 62 * 24
# The archive may have missed a new repository's first few threads.
_FIRST_NUMBERS = 5
# Days with an event, near the edge of a silence. At a beginning the threads' numbers are evidence too.
_BUSY_AT_A_BEGINNING = 5
_BUSY_AT_AN_END = 10


class Silence(NamedTuple):
    """Hours in which the repository probably had a name that was not looked for."""

    kind: Literal["before", "between", "after"]
    hours: range


class Handover(NamedTuple):
    """A former name has events after the repository had left it."""

    name: str
    hour: int


@dataclass(frozen=True)
class Life:
    sought: Sought
    months: list[NameMonth]
    """In order of time, under whichever name it had."""
    held_until: dict[str, int]
    """By spelling, the last hour whose events are this repository's."""
    silences: list[Silence]
    handovers: list[Handover]
    unseen: list[str]
    """Of the names that the user gave, those that the table does not have."""
    has_predecessor: bool
    """Its name has events in the period from before it was made."""

    @property
    def spelling(self) -> str:
        """The latest of its latest name."""
        spellings = (month.spelling for month in reversed(self.months))
        return next((found for found in spellings if found.lower() == self.sought.name), self.sought.name)

    def events_in(self, first_hour: int, last_hour: int) -> int:
        """At most, since they are counted by month."""
        return sum(m.events for m in self.months if m.first_hour <= last_hour and m.last_hour >= first_hour)

    @property
    def numbered_anew_at(self) -> int | None:
        """The start of the month in which its threads' numbers fell back, as when another repository takes a name."""
        highest = 0
        for month in (month for month in self.months if month.lowest_opened):
            if month.lowest_opened <= min(_FIRST_NUMBERS, highest // 2):
                return month.first_hour
            highest = max(highest, month.highest_opened)
        return None


def life_of(sought: Sought, survey: TableSurvey) -> Life:
    """A former name is the repository's until another of its names appears. A fork often takes it afterwards."""
    born, found = sought.born_hour, {name: survey.months_of(name) for name in sorted(sought.names)}
    has_predecessor = any(
        max(m.first_hour, survey.period[0]) < born and m.last_hour >= survey.period[0] for m in found[sought.name]
    )
    own = {
        name: [m._replace(first_hour=max(m.first_hour, born)) for m in found[name] if m.last_hour >= born]
        for name in found
    }
    by_name = {name: months for name, months in own.items() if months}
    kept, handovers = [], []
    held_until: dict[str, int] = {}
    for name, months in by_name.items():
        start, others = months[0].first_hour, (m for other, theirs in by_name.items() if other != name for m in theirs)
        # If another of the names is in use around its first event, it never was this repository's.
        later = [m.first_hour if m.first_hour > start else start - 1 for m in others if m.last_hour > start]
        until = FOREVER if name == sought.name else min(later, default=FOREVER)
        kept += [m._replace(last_hour=min(m.last_hour, until)) for m in months if m.first_hour <= until]
        held_until |= {month.spelling: until for month in months}
        if any(m.last_hour > max(until, survey.period[0]) and m.first_hour <= survey.period[-1] for m in months):
            handovers.append(Handover(name, until))
    kept.sort(key=lambda month: month.first_hour)
    silences = list(_silences(sought, kept, survey)) if kept and not sought.has_one_name else []
    unseen = [name for name in sorted(sought.given) if not found[name]]
    return Life(sought, kept, held_until, silences, handovers, unseen, has_predecessor)


def _silences(sought: Sought, months: Sequence[NameMonth], survey: TableSurvey) -> Iterator[Silence]:
    def is_abrupt(edge: int, hours: range, days: int) -> bool:
        """The repository is busy at the edge, and the table has a full month within the silence."""
        nearby = sum(m.days for m in months if edge - _NEAR <= m.first_hour and m.last_hour <= edge + _NEAR)
        usual, within = survey.monthly_thread_events[month_of(edge)], survey.monthly_thread_events.items()
        first, last = month_of(hours.start - 1), month_of(min(hours.stop, edge + 10**6))
        is_watched = any(first < month < last and 2 * events >= usual for month, events in within)
        return nearby >= days and len(hours) >= _FOUR_WEEKS and is_watched

    start, end = months[0].first_hour, max(month.last_hour for month in months)
    lowest = next((month.lowest_opened for month in months if month.lowest_opened), 0)
    if lowest > _FIRST_NUMBERS and is_abrupt(start, range(1, start), _BUSY_AT_A_BEGINNING):
        yield Silence("before", range(1, start))
    highest = 0
    for earlier, later in pairwise(months):
        hours, highest = range(earlier.last_hour + 1, later.first_hour), max(highest, earlier.highest_opened)
        # Under one name, only threads that were opened meanwhile show that it was more than a lull.
        went_on = (
            earlier.spelling.lower() != later.spelling.lower() or 0 < highest < later.lowest_opened - _FIRST_NUMBERS
        )
        if went_on and is_abrupt(earlier.last_hour, hours, _BUSY_AT_AN_END):
            yield Silence("between", hours)
    if not sought.is_current and is_abrupt(end, range(end + 1, FOREVER), _BUSY_AT_AN_END):
        yield Silence("after", range(end + 1, FOREVER))
