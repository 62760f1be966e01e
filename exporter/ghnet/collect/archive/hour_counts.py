"""Counting a file's events by hour, where its name does not say which hours it holds."""

from collections import Counter, defaultdict
from datetime import datetime

import msgspec

from ghnet.collect.archive.receipts import FileHour
from ghnet.collect.archive.shapes import Batch
from ghnet.periods import hour_number, moment

_LEAST_EVENTS = 50
_REPOSITORIES_COUNTED = 500


def is_of_one_hour(batch: Batch) -> bool:
    return len({hour_number(end) for end in batch.ends}) == 1


class HourCounts:
    def __init__(self) -> None:
        self._types: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._repositories: defaultdict[int, set[str | None]] = defaultdict(set)

    def add(self, batch: Batch) -> None:
        """A batch that spans hours must have all of its events decoded."""
        if is_of_one_hour(batch):
            hour = hour_number(batch.ends[0])
            self._types[hour].update(batch.types)
            if len(names := self._repositories[hour]) < _REPOSITORIES_COUNTED:
                names.update([event.repo.name for event in batch.events], map(bytes.decode, batch.other_names))
            return
        for event in batch.events:
            hour = hour_number(event.created_at)
            self._types[hour][event.type] += 1
            if len(names := self._repositories[hour]) < _REPOSITORIES_COUNTED:
                names.add(event.repo.name)

    def rows(self, file_key: int, named_hour: datetime | None) -> list[FileHour]:
        """A file that is named as an hour gets a row for that and for each of the day before.

        In another, an hour with only a few stray events gets none, so that it does not count as loaded.
        """
        return [
            FileHour(
                file_key=file_key,
                hour_at=moment(hour),
                events_read=types.total(),
                events_by_type=msgspec.json.encode(types, order="sorted").decode(),
                repositories_seen=min(len(self._repositories[hour]), _REPOSITORIES_COUNTED),
            )
            for hour, types in self._types.items()
            if (0 <= hour_number(named_hour) - hour <= 24 if named_hour else types.total() >= _LEAST_EVENTS)
        ]
