"""A small record of the repositories that a file mentions.

When a rename or a new repository widens the scope, it tells which files need no second reading,
and so no second download. It may answer "perhaps" wrongly, never "no".
"""

import zlib
from array import array
from collections.abc import Iterable
from itertools import accumulate
from operator import sub
from pathlib import Path

from isal import isal_zlib

# Past this the index would cost memory and answer "perhaps" too often to pay.
MAX_TERMS = 1_000_000
_MASK = (1 << 24) - 1


class TermIndex:
    def __init__(self) -> None:
        self._hashes: set[int] = set()

    def add(self, ids: Iterable[int | None], names: Iterable[str]) -> None:
        if len(self._hashes) <= MAX_TERMS:
            self._hashes.update([identifier & _MASK for identifier in ids if identifier is not None])
            self._hashes.update([zlib.crc32(name.encode()) & _MASK for name in names])

    def save(self, folder: Path, fingerprint: str) -> None:
        if len(self._hashes) <= MAX_TERMS:
            ordered = sorted(self._hashes)
            gaps = array("I", map(sub, ordered, [0, *ordered]))
            (folder / fingerprint).write_bytes(isal_zlib.compress(gaps.tobytes(), 1))


def may_mention(folder: Path, fingerprint: str, ids: Iterable[int], names: Iterable[str]) -> bool:
    wanted = TermIndex()
    wanted.add(ids, names)
    try:
        gaps = array("I", zlib.decompress((folder / fingerprint).read_bytes()))
    except (OSError, zlib.error):
        return True
    return not wanted._hashes.isdisjoint(accumulate(gaps))
