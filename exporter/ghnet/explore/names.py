"""Completing names."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from stringzilla import Str

from ghnet.warehouse.base import Row

_SUGGESTED = 8
_AROUND_A_NAME = re.compile(r"^(@|(https?://)?(www\.)?github\.com/)|(\.git|/)$")


class NamedKey(NamedTuple):
    key: str
    name: str


class Suggestion(NamedTuple):
    key: str
    name: str
    present_name: str = ""
    """If `name` is a former one."""


class Names:
    """All names are one text, a line each, so a search finds them in their order and stops at the first few."""

    def __init__(self, rows: Iterable[Row]) -> None:
        """From the fields of a `Suggestion`, the most influential first."""
        self._entries = list(rows)
        lines = [name.lower().replace("\n", " ").encode() for _, name, *_ in self._entries]
        self._text = Str(b"\n".join([b"", *lines, b""]))
        self._ends = np.cumsum([len(line) + 1 for line in lines])

    def suggest(self, typed: str) -> list[Suggestion]:
        """The whole name, or a repository's without its owner, and then the names that contain it."""
        term = _AROUND_A_NAME.sub("", typed.strip().lower()) or typed.strip().lower()
        term = term.replace("\n", " ")
        found = chain(self._containing(f"\n{term}\n"), self._containing(f"/{term}\n"), self._containing(term))
        return [Suggestion(*self._entries[at]) for at in islice(_distinct(found), _SUGGESTED)]

    def of_any_owner(self, name: str) -> list[NamedKey]:
        """The first few repositories with this name after the slash."""
        found = (Suggestion(*self._entries[at]) for at in self._containing(f"/{name.lower()}\n"))
        return list(islice((NamedKey(key, name) for key, name, is_former in found if not is_former), _SUGGESTED))

    def _containing(self, term: str) -> Iterator[int]:
        if not term:
            yield from range(len(self._entries))
            return
        start, sought = 0, term.encode(errors="replace")
        while (at := self._text.find(sought, start)) >= 0:
            line = int(np.searchsorted(self._ends, at + 1))
            if line == len(self._entries):
                return
            yield line
            start = int(self._ends[line])


def _distinct(numbers: Iterable[int]) -> Iterator[int]:
    seen: set[int] = set()
    for number in numbers:
        if number not in seen:
            seen.add(number)
            yield number
