"""Counting a file's events by hour, where its name does not say which hours it holds."""

from collections import Counter, defaultdict
from datetime import UTC, datetime

import msgspec

from ghnet.collect.archive.receipts import FileHour
from ghnet.collect.archive.shapes import Batch

_LEAST_EVENTS = 50
_REPOSITORIES_COUNTED = 500


def is_of_one_hour(batch: Batch) -> bool:
    return len({_hour_number(end) for end in batch.ends}) == 1


class HourCounts:
    def __init__(self) -> None:
        self._types: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._repositories: defaultdict[int, set[str | None]] = defaultdict(set)

    def add(self, batch: Batch) -> None:
        """A batch that spans hours must have all of its events decoded."""
        if is_of_one_hour(batch):
            hour = _hour_number(batch.ends[0])
            self._types[hour].update(batch.types)
            if len(names := self._repositories[hour]) < _REPOSITORIES_COUNTED:
                names.update([event.repo.name for event in batch.events], map(bytes.decode, batch.other_names))
            return
        for event in batch.events:
            hour = _hour_number(event.created_at)
            self._types[hour][event.type] += 1
            if len(names := self._repositories[hour]) < _REPOSITORIES_COUNTED:
                names.add(event.repo.name)

    def rows(self, file_key: int) -> list[FileHour]:
        """An hour with only a few stray events gets no row, so that it does not count as loaded."""
        return [
            FileHour(
                file_key=file_key,
                hour_at=datetime.fromtimestamp(3600 * hour, UTC),
                events_read=types.total(),
                events_by_type=msgspec.json.encode(types, order="sorted").decode(),
                repositories_seen=min(len(self._repositories[hour]), _REPOSITORIES_COUNTED),
            )
            for hour, types in self._types.items()
            if types.total() >= _LEAST_EVENTS
        ]


def _hour_number(moment: datetime) -> int:
    return int(moment.timestamp()) // 3600
