"""A small index, kept for each file, of the repositories whose events were not loaded from it.

When a rename or a new repository widens the scope, the index tells which files need not be read or downloaded again.
It may wrongly say that a file has a repository, but never wrongly that it has not.
"""

import zlib
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from ghnet.collect.archive.receipts import Receipt

Terms = NDArray[np.signedinteger]
"""Ids, or the hashes of names."""

# A larger index would take much memory, and give too many false matches to be useful.
_MAX_TERMS = 2_000_000
_MASK = (1 << 24) - 1
_LOWER_CASE = np.uint64(0x2020202020202020)
# Stored indexes depend on these factors. If you change them, give the files another suffix.
_FACTORS = np.array([pow(0x9E3779B97F4A7C15, power, 1 << 64) for power in range(1, 11)], np.uint64)


def name_hashes(names: NDArray[np.bytes_] | list[bytes]) -> Terms:
    """The hash ignores the case of ASCII letters."""
    words = np.asarray(names, f"S{8 * len(_FACTORS)}").view("<u8").reshape(-1, len(_FACTORS))
    return (((words | _LOWER_CASE) @ _FACTORS) >> 40).astype(np.int64)


def _terms(ids: Iterable[int], names: Iterable[str]) -> Terms:
    hashes = name_hashes([name.encode() for name in names])
    return np.append(hashes, np.array([identifier & _MASK for identifier in ids], np.int64))


def _distinct(parts: list[Terms]) -> Terms:
    terms = np.sort((np.concatenate(parts) & _MASK).astype(np.int32))
    return terms[np.diff(terms, prepend=-1) > 0]


def _path(folder: Path, receipt: Receipt) -> Path:
    return folder / f"{receipt.fingerprint}-{receipt.read_scope_key}.terms"


class TermFilter:
    """Tells which terms may be one of these ids or names."""

    def __init__(self, ids: Iterable[int], names: Iterable[str]) -> None:
        terms = _terms(ids, names)
        self._mask = (1 << (1000 * len(terms)).bit_length()) - 1 & _MASK
        self._holes = np.zeros(self._mask + 1, np.bool_)
        self._holes[terms & self._mask] = True

    def passes(self, terms: Terms) -> NDArray[np.bool_]:
        return self._holes.take(terms & self._mask)


class TermIndex:
    def __init__(self) -> None:
        self._parts: list[Terms] = [np.empty(0, np.int64)]
        self._pending = 0

    def add(self, ids: Terms | list[int], hashes: Terms) -> None:
        if len(self._parts[0]) <= _MAX_TERMS:
            self._parts += [np.asarray(ids, np.int64), hashes]
            self._pending += len(ids) + len(hashes)
        if self._pending > _MAX_TERMS:
            self._parts, self._pending = [_distinct(self._parts)], 0

    def save(self, folder: Path, receipt: Receipt) -> None:
        if len(terms := _distinct(self._parts)) <= _MAX_TERMS:
            gaps = np.diff(terms, prepend=0).astype(np.uint32)
            _path(folder, receipt).write_bytes(isal_zlib.compress(gaps.tobytes(), 1))


def may_mention(folder: Path, receipt: Receipt, ids: Collection[int], names: Collection[str]) -> bool:
    """False only if the file has no events of these repositories. Without an index, the answer is True."""
    terms = _terms(ids, names)
    try:
        gaps = np.frombuffer(zlib.decompress(_path(folder, receipt).read_bytes()), np.uint32)
    except (OSError, zlib.error):
        return True
    held = gaps.cumsum(dtype=np.int64)
    return bool((held.searchsorted(terms, "right") > held.searchsorted(terms)).any())
