"""A file's bytes, fingerprinted on the way in and inflated if they are gzip."""

import io
from collections.abc import Callable, Iterator
from gzip import BadGzipFile
from typing import Any

from isal import igzip, isal_zlib
from xxhash import xxh3_128

from ghnet.collect.archive.faults import TruncatedFile, UnreadableFile


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._pending = memoryview(b"")
        self.digest = xxh3_128()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = 0
        while size < len(buffer):
            if not self._pending:
                chunk = next(self._chunks, None)
                if chunk is None:
                    break
                self.digest.update(chunk)
                self._pending = memoryview(chunk)
            part = self._pending[: len(buffer) - size]
            buffer[size : size + len(part)] = part
            self._pending = self._pending[len(part) :]
            size += len(part)
        return size


class Inflated:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._raw = _Chunks(chunks)
        buffered = io.BufferedReader(self._raw)
        start = buffered.peek(2)[:2]
        if not start:
            raise UnreadableFile("it is empty")
        self.is_gzip = start == b"\x1f\x8b"
        self._read_into: Callable[[memoryview], int] = buffered.readinto
        if self.is_gzip:
            self._read_into = igzip.open(buffered).readinto  # type: ignore[no-untyped-call]

    def read_into(self, buffer: memoryview) -> int:
        try:
            return self._read_into(buffer)
        except EOFError:
            raise TruncatedFile("its gzip is truncated") from None
        except (BadGzipFile, isal_zlib.error) as error:  # type: ignore[misc]
            raise UnreadableFile(f"its gzip is corrupt ({error})") from None

    def fingerprint(self) -> str:
        return self._raw.digest.hexdigest()
