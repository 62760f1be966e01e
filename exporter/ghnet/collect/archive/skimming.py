"""Reading the two ends of every line in a block at once, so that other repositories' events need no parsing.

From 2015 on the archive writes each event the same way:

    {"id":"1","type":"PushEvent","actor":{...},"repo":{"id":2,"name":"a/b",...},"payload":{...},
    "public":true,"created_at":"2016-01-01T00:00:00Z","org":{...}}

A line is skimmed only if it fits that to the byte, and holds no second event. Any other line is left to the
parser, as is a whole block with a NUL.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from stringzilla import Str

Positions = NDArray[np.intp]
Texts = NDArray[np.bytes_]

BLOCK_BYTES = 3 << 20
"""Large enough that skimming pays, and small enough for the processor's cache."""

_TYPE_END = b'Event"'
_BEFORE_TIME = b'},"public":true,"created_at":"'
_TIME_WIDTH = len("2016-01-01T00:00:00Z")
_BEFORE_ORG = b'","org":'
_LEAST_BYTES_A_MARK = 50
_WIDEST_ACTOR = 360
_WIDEST_ORG = 280
_POWERS_OF_TEN = 10 ** np.arange(11, -1, -1)


@dataclass(frozen=True)
class SkimmedLines:
    """A block's skimmed lines, as columns."""

    starts: Positions
    ends: Positions
    types: Texts
    times: Texts
    ids: NDArray[np.int64]
    names: Texts
    """In ASCII, as `owner/name`."""


class _Reader:
    """Holds a position in every line. A line that does not fit a step is marked, and its results must be ignored."""

    def __init__(self, block: memoryview, places: Positions, fits: NDArray[np.bool_]) -> None:
        self._block = block
        self.places = places
        self.fits = fits

    def peek(self, width: int, offset: int = 0) -> Texts:
        windows = _windows(self._block, width)
        places = self.places + offset
        inside = np.maximum(np.minimum(places, len(windows) - 1), 0)
        self.fits &= inside == places
        return windows[inside]

    def skip(self, text: bytes) -> None:
        self.fits &= self.peek(len(text)) == text
        self.places = self.places + len(text)

    def skip_to(self, character: bytes, within: int) -> tuple[Texts, Positions]:
        """Moves to the character. Returns the text that lay ahead, and how much of it was skipped."""
        ahead = self.peek(within)
        lengths = np.strings.find(ahead, character)
        self.fits &= lengths > 0
        self.places = self.places + lengths
        return ahead, lengths

    def text(self, within: int) -> Texts:
        """Reads the rest of a string, which must be ASCII without escapes or control characters."""
        ahead, lengths = self.skip_to(b'"', within)
        letters = _bytes(ahead)
        is_odd = (letters == ord("\\")) | (letters.view(np.int8) < ord(" "))
        mask = _masks(within).take(lengths, axis=0)
        self._refuse(is_odd & (mask != 0))
        letters &= mask
        return ahead

    def number(self) -> NDArray[np.int64]:
        width = len(_POWERS_OF_TEN)
        _, lengths = self.skip_to(b",", width)
        digits = (_bytes(self.peek(width, -width)) - ord("0")) & _masks(width)[:, ::-1].take(lengths, axis=0)
        self._refuse(digits > 9)
        return digits @ _POWERS_OF_TEN

    def _refuse(self, characters: NDArray[np.bool_]) -> None:
        self.fits[np.flatnonzero(characters) // characters.shape[1]] = False


def skim(block: memoryview) -> SkimmedLines | None:
    """Returns None if the block does not look like the archive's lines at all."""
    if not _WIDEST_ACTOR <= len(block) <= BLOCK_BYTES or (lines := _lines(block)) is None:
        return None
    starts, ends = lines
    fits = np.ones(len(starts), np.bool_)
    head = _Reader(block, starts, fits)
    head.skip(b'{"id":"')
    head.skip_to(b'"', 24)
    head.skip(b'","type":"')
    types = head.text(40)
    fits &= head.peek(len(_TYPE_END), 1 - len(_TYPE_END)) == _TYPE_END
    head.skip(b'","actor":{')
    actors, lengths = head.skip_to(b"}", _WIDEST_ACTOR)
    fits &= np.strings.find(actors, b"{", 0, lengths) < 0
    head.skip(b'},"repo":{"id":')
    ids = head.number()
    head.skip(b',"name":"')
    names = head.text(80)
    fits &= np.strings.find(names, b"/", 1, -1) > 0

    tail = _Reader(block, ends - 2, fits)
    last = tail.peek(2)
    has_org = last == b"}}"
    fits &= has_org | (last == b'"}')
    org = _Reader(block, ends[has_org] - _WIDEST_ORG, fits[has_org])
    org.places += np.strings.rfind(org.peek(_WIDEST_ORG), b"{") - len(_BEFORE_ORG)
    org.fits &= org.peek(len(_BEFORE_ORG)) == _BEFORE_ORG
    tail.places[has_org], fits[has_org] = org.places, org.fits
    tail.places -= len(_BEFORE_TIME) + _TIME_WIDTH
    fits &= head.places < tail.places
    tail.skip(_BEFORE_TIME)
    times = tail.peek(_TIME_WIDTH)
    return SkimmedLines(starts[fits], ends[fits], types[fits], times[fits], ids[fits], names[fits])


def without(block: memoryview, starts: Positions, ends: Positions) -> bytes | None:
    """Returns the block without these lines, or None if the text around them might then read as one record."""
    data = np.frombuffer(block, np.uint8)
    firsts, lasts = np.append(0, ends + 1), np.append(starts, len(block))
    firsts, lasts = firsts[firsts < lasts], lasts[firsts < lasts]
    if (data[firsts] != ord("{")).any() or (data[lasts - len("}\n")] != ord("}")).any():
        return None
    return b"".join([block[first:last] for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)])


def _lines(block: memoryview) -> tuple[Positions, Positions] | None:
    """Finds the lines with exactly one event. Returns None if there is a NUL, or implausibly many lines or events."""
    text, most = Str(block), len(block) // _LEAST_BYTES_A_MARK
    ends, events = _places(text, b"\n", most), _places(text, _TYPE_END, most)
    if max(len(ends), len(events)) == most or text.contains(b"\0"):
        return None
    fits = np.diff(events.searchsorted(ends), prepend=0) == 1
    return np.append(0, ends + 1)[:-1][fits], ends[fits]


def _places(text: Str, mark: bytes, most: int) -> Positions:
    """Where the mark occurs, up to `most` times."""
    parts = text.split(mark, maxsplit=most)
    return (np.fromiter(map(len, parts), np.intp, len(parts) - 1) + len(mark)).cumsum() - len(mark)


def _windows(block: memoryview, width: int) -> Texts:
    """Returns a view, not a copy, of the `width` bytes that start at each position."""
    return np.ndarray(len(block) - width + 1, f"S{width}", block, strides=(1,))


def _bytes(texts: Texts) -> NDArray[np.uint8]:
    return texts.view(np.uint8).reshape(len(texts), texts.itemsize)


@cache
def _masks(width: int) -> NDArray[np.uint8]:
    """Row n keeps the first n bytes."""
    return np.tri(width, k=-1, dtype=np.uint8) * np.uint8(255)
