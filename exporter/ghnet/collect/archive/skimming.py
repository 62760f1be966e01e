"""Reading the two ends of every line in a block at once, so that other repositories' events need no parsing.

From 2015 on the archive writes each event the same way:

    {"id":"1","type":"PushEvent","actor":{...},"repo":{"id":2,"name":"a/b",...},"payload":{...},
    "public":true,"created_at":"2016-01-01T00:00:00Z","org":{...}}

A line is skimmed only if it fits that to the byte, and holds no control character and no second event. Any other line
is left to the parser.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Positions = NDArray[np.intp]
Texts = NDArray[np.bytes_]

BLOCK_BYTES = 3 << 20
"""Large enough that skimming pays, and small enough for the processor's cache."""

_TYPE_END = b'Event"'
_BEFORE_TIME = b'},"public":true,"created_at":"'
_TIME_WIDTH = len("2016-01-01T00:00:00Z")
_BEFORE_ORG = b'","org":'
_PIECE_BYTES = 1 << 17
_LEAST_BYTES_A_MARK = 50
_WIDEST_ACTOR = 360
_WIDEST_ORG = 280
_POWERS_OF_TEN = 10 ** np.arange(11, -1, -1)


@dataclass(frozen=True)
class Lines:
    """A block's skimmed lines, as columns."""

    starts: Positions
    ends: Positions
    types: Texts
    times: Texts
    ids: NDArray[np.int64]
    names: Texts
    """In ASCII, as `owner/name`."""


class _Reader:
    """A place in each line. A line that does not fit a step is marked, and what is read from it means nothing."""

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
        """What lies ahead, and how much of it was skipped."""
        ahead = self.peek(within)
        lengths = np.strings.find(ahead, character)
        self.fits &= lengths > 0
        self.places = self.places + lengths
        return ahead, lengths

    def text(self, within: int) -> Texts:
        """The rest of a string, in ASCII without escapes."""
        ahead, lengths = self.skip_to(b'"', within)
        letters = _bytes(ahead)
        letters &= _masks(within).take(lengths, axis=0)
        self._refuse((letters == ord("\\")) | (letters > 127))
        return ahead

    def number(self) -> NDArray[np.int64]:
        width = len(_POWERS_OF_TEN)
        _, lengths = self.skip_to(b",", width)
        digits = (_bytes(self.peek(width, -width)) - ord("0")) & _masks(width)[:, ::-1].take(lengths, axis=0)
        self._refuse(digits > 9)
        return digits @ _POWERS_OF_TEN

    def _refuse(self, characters: NDArray[np.bool_]) -> None:
        self.fits[np.flatnonzero(characters) // characters.shape[1]] = False


def skim(block: memoryview) -> Lines | None:
    """None where the block is nothing like the archive's lines."""
    marks = _marks(block) if _WIDEST_ACTOR <= len(block) <= BLOCK_BYTES else None
    if marks is None:
        return None
    starts, ends = _lines(block, marks)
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
    return Lines(starts[fits], ends[fits], types[fits], times[fits], ids[fits], names[fits])


def without(block: memoryview, starts: Positions, ends: Positions) -> bytes | None:
    """The block less these lines. None if the text around them might then read as one record."""
    data = np.frombuffer(block, np.uint8)
    firsts, lasts = np.append(0, ends + 1), np.append(starts, len(block))
    firsts, lasts = firsts[firsts < lasts], lasts[firsts < lasts]
    if (data[firsts] != ord("{")).any() or (data[lasts - len("}\n")] != ord("}")).any():
        return None
    return b"".join([block[first:last] for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)])


def _marks(block: memoryview) -> Positions | None:
    """Where each control character is, and each E, which may begin `Event"`. None if they are everywhere."""
    data = np.frombuffer(block, np.uint8)
    pieces = (data[at : at + _PIECE_BYTES] for at in range(0, len(data), _PIECE_BYTES))
    # Going by way of bits is twice as fast as `flatnonzero` alone.
    bits = np.concatenate([np.packbits((piece < ord(" ")) | (piece == _TYPE_END[0])) for piece in pieces])
    marked = np.flatnonzero(bits != 0)
    if len(marked) * _LEAST_BYTES_A_MARK > len(block):
        return None
    within = np.flatnonzero(np.unpackbits(bits[marked]).view(np.bool_))
    return marked.take(within >> 3) << 3 | within & 7


def _lines(block: memoryview, marks: Positions) -> tuple[Positions, Positions]:
    """The starts and ends of the lines that name just one event and hold no control character."""
    data, windows = np.frombuffer(block, np.uint8), _windows(block, len(_TYPE_END))
    is_end = data[marks] != _TYPE_END[0]
    events_before = np.cumsum(windows[np.minimum(marks, len(windows) - 1)] == _TYPE_END)[is_end]
    ends = marks[is_end]
    fits = (data[ends] == ord("\n")) & (np.diff(events_before, prepend=0) == 1)
    return np.append(0, ends + 1)[:-1][fits], ends[fits]


def _windows(block: memoryview, width: int) -> Texts:
    """The text that starts at each byte, without a copy."""
    return np.ndarray(len(block) - width + 1, f"S{width}", block, strides=(1,))


def _bytes(texts: Texts) -> NDArray[np.uint8]:
    return texts.view(np.uint8).reshape(len(texts), texts.itemsize)


@cache
def _masks(width: int) -> NDArray[np.uint8]:
    """Row n keeps the first n bytes."""
    return np.tri(width, k=-1, dtype=np.uint8) * np.uint8(255)
