"""A file's bytes, fingerprinted on the way in and inflated if they are compressed."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from gzip import BadGzipFile
from typing import Any

from isal import igzip, isal_zlib
from xxhash import xxh3_128

from ghnet.collect.archive.faults import TruncatedFile, UnreadableFile

ReadInto = Callable[[memoryview], int]

CHUNK_BYTES = 1 << 18
_SIGNATURES = {
    "gzip": re.compile(rb"\x1f\x8b"),
    # pzstd opens with a frame that holds no data.
    "zstd": re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"),
    "bzip2": re.compile(rb"BZh[1-9]"),
    "xz": re.compile(rb"\xfd7zXZ\x00"),
}


class Chunks:
    """Pieces of any size, read into buffers of any size."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._pending = memoryview(b"")

    def read_into(self, buffer: memoryview) -> int:
        size = 0
        while size < len(buffer):
            if not self._pending:
                chunk = next(self._chunks, None)
                if chunk is None:
                    break
                self._pending = memoryview(chunk)
            part = self._pending[: len(buffer) - size]
            buffer[size : size + len(part)] = part
            self._pending = self._pending[len(part) :]
            size += len(part)
        return size


class Peeked(io.RawIOBase):
    """A stream whose first bytes can be looked at before it is read."""

    def __init__(self, read_into: ReadInto, head_bytes: int = CHUNK_BYTES) -> None:
        head, size = memoryview(bytearray(head_bytes)), 0
        while size < head_bytes and (added := read_into(head[size:])):
            size += added
        if not size:
            raise UnreadableFile("it is empty")
        self.head = bytes(head[:size])
        self._unread_head = io.BytesIO(self.head)
        self._read_into = read_into

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._unread_head.readinto(buffer) or self._read_into(memoryview(buffer))


class Fingerprinted:
    """A file's own bytes, and their hash once they are all read."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._digest = xxh3_128()
        self.read_into = Chunks(map(self._hashed, chunks)).read_into

    def _hashed(self, chunk: bytes) -> bytes:
        self._digest.update(chunk)
        return chunk

    def fingerprint(self) -> str:
        return self._digest.hexdigest()


class Inflated:
    """A download, which is JSON and may be compressed."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        raw = Fingerprinted(chunks)
        stream = Peeked(raw.read_into, io.DEFAULT_BUFFER_SIZE)
        compression = compression_of(stream.head)
        self.is_gzip = compression == "gzip"
        self.read_into = inflate(stream, compression) if compression else stream.readinto
        self.fingerprint = raw.fingerprint


def chunks_of(read_into: ReadInto) -> Iterator[bytes]:
    buffer = memoryview(bytearray(CHUNK_BYTES))
    while size := read_into(buffer):
        yield bytes(buffer[:size])


def drain(read_into: ReadInto) -> None:
    """Read to the end, where checksums are compared."""
    for _ in chunks_of(read_into):
        pass


def compression_of(head: bytes) -> str | None:
    return next((name for name, signature in _SIGNATURES.items() if signature.match(head)), None)


def inflate(stream: Peeked, compression: str) -> ReadInto:
    if compression != "gzip":
        return Chunks(_inflated_frames(chunks_of(stream.readinto), compression)).read_into
    file = igzip.open(io.BufferedReader(stream))  # type: ignore[no-untyped-call]

    def read_into(buffer: memoryview) -> int:
        try:
            return int(file.readinto(buffer))
        except EOFError:
            raise TruncatedFile("its gzip is truncated") from None
        except (BadGzipFile, isal_zlib.error) as error:  # type: ignore[misc]
            raise UnreadableFile(f"its gzip is corrupt ({error})") from None

    return read_into


def _inflated_frames(chunks: Iterator[bytes], compression: str) -> Iterator[bytes]:
    """`bz2.open` and `lzma.open` would take a damaged second frame for the end of the file, without an error."""
    new_decompressor, corruption = _library(compression)
    decompressor = None
    for data in chunks:
        # NUL bytes may pad the space between frames.
        while decompressor or (data := data.lstrip(b"\0")):
            decompressor = decompressor or new_decompressor()
            try:
                inflated = decompressor.decompress(data, CHUNK_BYTES)
            except corruption as error:
                raise UnreadableFile(f"its {compression} is corrupt ({error})") from None
            yield inflated
            if decompressor.eof:
                data, decompressor = decompressor.unused_data, None
            elif decompressor.needs_input:
                break
            else:
                data = b""
    if decompressor:
        raise TruncatedFile(f"its {compression} is truncated")


def _library(name: str) -> tuple[Callable[[], Any], type[Exception]]:
    """The class that inflates one frame, and the error that it raises."""
    if name == "bzip2":
        import bz2

        return bz2.BZ2Decompressor, OSError
    if name == "xz":
        import lzma

        return lzma.LZMADecompressor, lzma.LZMAError
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.ZstdDecompressor, zstd.ZstdError
