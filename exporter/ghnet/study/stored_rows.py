"""Rows that are kept after their connection has closed."""

import keyword
import pickle
import re
import tempfile
import threading
import weakref
from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

Types = Sequence[type | None]
"""Of the values in each column, or None where that is left to the values."""

_BATCH = 10_000
_seeking = threading.Lock()


class StoredRows:
    """The first batch stays in memory. The rest go to a temporary file, so any number of rows can be held."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Sequence[object]], types: Types = ()) -> None:
        self.types = list(types) or [None] * len(columns)
        self.columns, rest = list(columns), map(tuple, rows)
        self._first = list(islice(rest, _BATCH))
        self.count = len(self._first)
        self._offsets: list[int] = []
        while batch := list(islice(rest, _BATCH)):
            if not self._offsets:
                self._file = tempfile.TemporaryFile(prefix="ghnet-rows-")  # noqa: SIM115 (it lasts as long as the rows)
                weakref.finalize(self, self._file.close)
            self._offsets.append(self._file.tell())
            pickle.dump(batch, self._file)
            self.count += len(batch)

    def __iter__(self) -> Iterator[Any]:
        return self.starting_at(0)

    def starting_at(self, start: int) -> Iterator[Any]:
        skipped, start = divmod(start, _BATCH)
        for number in range(skipped, len(self._offsets) + 1):
            yield from map(self._row._make, islice(self._batch(number), start, None))
            start = 0

    def _batch(self, number: int) -> list[tuple[object, ...]]:
        if not number:
            return self._first
        with _seeking:
            self._file.seek(self._offsets[number - 1])
            batch: list[tuple[object, ...]] = pickle.load(self._file)
        return batch

    @property
    def _row(self) -> Any:
        return _row_class(tuple(self.columns))


@lru_cache(100)
def _row_class(columns: tuple[str, ...]) -> Any:
    names = [re.sub(r"\W+", "_", column).strip("_") for column in columns]
    return namedtuple("row", [f"{name}_" if keyword.iskeyword(name) else name for name in names], rename=True)
