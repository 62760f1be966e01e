"""What has been read for each repository, and landing one more answer together with the hours that it covers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import xxhash

from ghnet.collect.clickhouse.lives import Life
from ghnet.collect.clickhouse.sought import Sought
from ghnet.collect.clickhouse.survey import TableSurvey
from ghnet.periods import moment
from ghnet.project import landing_tables
from ghnet.queries import read_query
from ghnet.warehouse.base import Change, Connection

_EVENTS = "landing_clickhouse_events"


@dataclass(frozen=True)
class TableAnswer:
    life: Life
    hours: Sequence[int]
    """In order, those that it covers."""
    rows: Sequence[Sequence[Any]]
    """Each has its spelling, and then the values of a landed event."""


class StoredReads:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._hours: defaultdict[int, set[int]] = defaultdict(set)
        for hours_key, hour in connection.query(read_query(__package__, "stored_hours")):
            self._hours[hours_key].add(hour)
        self._reads: defaultdict[str, dict[int, tuple[set[str], set[int]]]] = defaultdict(dict)
        """By repository and read: the names that were looked for, and the keys of the hours."""
        for read_key, repository, name, hours_key in connection.query(read_query(__package__, "stored_reads")):
            names, keys = self._reads[repository].setdefault(read_key, (set(), set()))
            names.add(name)
            keys.add(hours_key)

    def covered(self, sought: Sought) -> set[int]:
        reads = self._reads[sought.name].values()
        return self._hours_of(key for names, keys in reads if names == sought.names for key in keys)

    def outdated(self, sought: Sought) -> set[int]:
        """The hours that were read when the repository was known by other names than now."""
        return self._hours_of(key for keys in self._outdated(sought).values() for key in keys)

    def land(self, answers: Sequence[TableAnswer], survey: TableSurvey) -> None:
        """A read under other names is dropped, so that a wrong former name can be taken back."""
        columns, dropped = list(landing_tables()[_EVENTS].types), []
        events, reads, hours = [], [], []
        for answer in answers:
            sought, spelling, years = answer.life.sought, answer.life.spelling, _by_year(answer.hours, survey)
            read_key = _key((sought.name, sorted(sought.names), list(years)))
            dropped += [read_key, *self._outdated(sought)]
            events += [dict(zip(columns, (read_key, spelling, *row), strict=True)) for row in answer.rows]
            about = {"read_key": read_key, "repository": sought.name}
            reads += [about | {"name": name, "hours_key": key} for name in sorted(sought.names) for key in years]
            for key in years.keys() - self._hours.keys():
                self._hours[key] = {hour for hour, *_ in years[key]}
                names = ("hours_key", "hour_number", "events_read", "thread_events")
                hours += [dict(zip(names, (key, *counts), strict=True)) for counts in years[key]]
        self._connection.apply(
            [
                Change(_EVENTS, "read_key", dropped, events),
                Change("landing_clickhouse_reads", "read_key", dropped, reads),
                Change("landing_clickhouse_hours", "hours_key", rows=hours),
            ]
        )

    def _outdated(self, sought: Sought) -> dict[int, Set[int]]:
        reads = ((name, *read) for name in sought.names for read in self._reads[name].items())
        return {key: keys for name, key, (names, keys) in reads if name != sought.name or names != sought.names}

    def _hours_of(self, keys: Iterable[int]) -> set[int]:
        return set().union(*(self._hours[key] for key in set(keys)))


def _by_year(hours: Sequence[int], survey: TableSurvey) -> dict[int, list[tuple[int, int, int]]]:
    """Keyed by their content, so that the repositories which have the same hours of a year share them."""
    years = (
        [(hour, survey.events[hour], survey.thread_events[hour]) for hour in found]
        for _, found in groupby(hours, lambda hour: moment(hour).year)
    )
    return {_key(counts): counts for counts in years}


def _key(value: object) -> int:
    return xxhash.xxh3_64_intdigest(repr(value).encode()) >> 1
