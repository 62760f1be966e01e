"""What has been read for each repository, and landing one more answer together with the hours that it covers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import msgspec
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
    rows: Mapping[str, Sequence[msgspec.Raw]]
    """By spelling. Each is a JSON array: a number, and then the values of a landed event."""

    @property
    def events(self) -> int:
        return sum(map(len, self.rows.values()))


class StoredReads:
    def __init__(self, connection: Connection, repositories: Sequence[Sought]) -> None:
        self._connection, self._sought = connection, {sought.name for sought in repositories}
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

    def land(self, answers: Sequence[TableAnswer], survey: TableSurvey, spool: Path) -> None:
        """A read under other names is dropped, so that a wrong former name can be taken back."""
        dropped, reads, hours = [], [], []
        spool.write_bytes(b"")
        for answer in answers:
            sought, years = answer.life.sought, _by_year(answer.hours, survey)
            read_key = _key((sought.name, sorted(sought.names), list(years)))
            dropped += [read_key, *self._outdated(sought)]
            _append(spool, read_key, answer)
            about = {"read_key": read_key, "repository": sought.name}
            for name in sorted(sought.names):
                reads += [about | {"name": name, "hours_key": key, "is_given": name in sought.given} for key in years]
            for key in years.keys() - self._hours.keys():
                self._hours[key] = {hour for hour, *_ in years[key]}
                names = ("hours_key", "hour_number", "events_read", "thread_events")
                hours += [dict(zip(names, (key, *counts), strict=True)) for counts in years[key]]
        self._connection.apply(
            [
                Change(_EVENTS, "read_key", dropped, files=[spool]),
                Change("landing_clickhouse_reads", "read_key", dropped, reads),
                Change("landing_clickhouse_hours", "hours_key", rows=hours),
            ]
        )

    def _outdated(self, sought: Sought) -> dict[int, Set[int]]:
        # A former name may by now be that of another of the study's repositories.
        filed_under = (sought.names - self._sought) | {sought.name}
        reads = ((name, *read) for name in filed_under for read in self._reads[name].items())
        return {key: keys for name, key, (names, keys) in reads if name != sought.name or names != sought.names}

    def _hours_of(self, keys: Iterable[int]) -> set[int]:
        return set().union(*(self._hours[key] for key in set(keys)))


def _append(spool: Path, read_key: int, answer: TableAnswer) -> None:
    landed = msgspec.defstruct("LandedEvent", list(landing_tables()[_EVENTS].types))
    decode, encode, repository = msgspec.json.Decoder().decode, msgspec.json.Encoder().encode, answer.life.spelling
    with spool.open("ab") as file:
        for name, rows in answer.rows.items():
            file.writelines(encode(landed(read_key, repository, name, *decode(row)[1:])) + b"\n" for row in rows)


def _by_year(hours: Sequence[int], survey: TableSurvey) -> dict[int, list[tuple[int, int, int]]]:
    """Keyed by their content, so that the repositories which have the same hours of a year share them."""
    years = (
        [(hour, survey.events[hour], survey.thread_events[hour]) for hour in found]
        for _, found in groupby(hours, lambda hour: moment(hour).year)
    )
    return {_key(counts): counts for counts in years}


def _key(value: object) -> int:
    return xxhash.xxh3_64_intdigest(repr(value).encode()) >> 1
