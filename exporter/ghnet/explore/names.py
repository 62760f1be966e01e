"""Completing names, in a time that does not grow with their number."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from ghnet.warehouse.base import Row

_PROMINENT = 1000
_SUGGESTED = 8


class NamedKey(NamedTuple):
    key: str
    name: str


class Names:
    def __init__(self, rows: Iterable[Row]) -> None:
        """From keys and names, the most active first."""
        self._entries = list(rows)
        self._prominent = [(name.lower(), at) for at, (_, name) in enumerate(self._entries[:_PROMINENT])]
        # A repository is also found without its owner.
        self._sorted = sorted(
            (term, at)
            for at, (_, name) in enumerate(self._entries)
            for term in {name.lower(), name.lower().rpartition("/")[2]}
        )

    def suggest(self, typed: str) -> list[NamedKey]:
        """An exact name, then the most active that start so, then any that do, then the most active that contain it."""
        typed = typed.strip().lower().removeprefix("@").rpartition("github.com/")[2]
        first = bisect_left(self._sorted, (typed,))
        following = [(term, at) for term, at in self._sorted[first : first + _SUGGESTED] if term.startswith(typed)]
        within = [(term, at) for term, at in self._prominent if typed in term]
        found = chain(
            (at for term, at in following if term == typed),
            (at for term, at in within if term.startswith(typed) or f"/{typed}" in term),
            (at for _, at in following + within),
        )
        return [NamedKey(*self._entries[at]) for at in islice(dict.fromkeys(found), _SUGGESTED)]
