"""A small record of the repositories whose events a read passed over.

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

from ghnet.collect.archive.receipts import Receipt

# Past this the index would cost memory and answer "perhaps" too often to pay.
_MAX_TERMS = 2_000_000
_MASK = (1 << 24) - 1


def _hashes(ids: Iterable[int], names: Iterable[str]) -> list[int]:
    return [term & _MASK for term in (*ids, *map(zlib.crc32, map(str.encode, names)))]


def _path(folder: Path, receipt: Receipt) -> Path:
    return folder / f"{receipt.fingerprint}-{receipt.read_scope_key}"


class TermIndex:
    def __init__(self) -> None:
        self._hashes: list[int] = []

    def add(self, ids: Iterable[int], names: Iterable[str]) -> None:
        if len(self._hashes) <= _MAX_TERMS:
            self._hashes += _hashes(ids, names)

    def save(self, folder: Path, receipt: Receipt) -> None:
        if len(self._hashes) <= _MAX_TERMS:
            self._hashes.sort()
            gaps = array("I", list(map(sub, self._hashes, [0, *self._hashes])))
            _path(folder, receipt).write_bytes(isal_zlib.compress(gaps, 1))


def may_mention(folder: Path, receipt: Receipt, ids: Iterable[int], names: Iterable[str]) -> bool:
    try:
        gaps = array("I", zlib.decompress(_path(folder, receipt).read_bytes()))
    except (OSError, zlib.error):
        return True
    return not set(_hashes(ids, names)).isdisjoint(accumulate(gaps))
