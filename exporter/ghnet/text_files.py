"""A user's text file, whichever way it is compressed and encoded."""

import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ghnet.errors import GhnetError

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
MAX_BYTES = 1_000_000_000
MAX_LINE_CHARACTERS = 20_000_000

_BLOCK_BYTES = 1 << 20
# Two last bytes that may be part of a longer character, in UTF-8 or UTF-16.
_MAY_BE_UNFINISHED = re.compile(rb".[\x80-\xff]|[\xd8-\xdb].", re.DOTALL)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def read_lines(path: Path, max_bytes: int = MAX_BYTES) -> Iterator[str]:
    """Each line with its ending. `max_bytes` is the size after unpacking."""
    unfinished = ""
    for at, text in enumerate(_decoded(path, _blocks(path, max_bytes))):
        if at == 0:
            _refuse_binary(path, text)
        lines = io.StringIO(unfinished + text, newline="").readlines() or [""]
        if len(lines[0].rstrip("\r\n")) > MAX_LINE_CHARACTERS:
            raise GhnetError(f"{path} has a line of over {MAX_LINE_CHARACTERS:,} characters. Split it.")
        unfinished = lines.pop()
        yield from lines
    if unfinished:
        yield unfinished


def first_lines(lines: Iterator[str], characters: int) -> list[str]:
    """Takes whole lines until they have that many characters."""
    taken, size = [], 0
    while size < characters and (line := next(lines, None)) is not None:
        taken.append(line)
        size += len(line)
    return taken


def _decoded(path: Path, blocks: Iterator[bytes]) -> Iterator[str]:
    # Imported late, as most commands read no such file.
    import ftfy

    byte_order = b""
    for block in blocks:
        try:
            text, encoding = ftfy.guess_bytes(byte_order + block)
        except UnicodeDecodeError:
            raise GhnetError(f"{path} starts as UTF-16 text, but is damaged. Save it again in UTF-8.") from None
        if encoding == "utf-16":
            byte_order = byte_order or block[:2]
        elif encoding == "sloppy-windows-1252":
            # One stray byte must not garble the UTF-8 around it.
            text = ftfy.fixes.decode_inconsistent_utf8(text)
        yield text.replace("\ufeff", "")


def _blocks(path: Path, max_bytes: int) -> Iterator[bytes]:
    """The unpacked bytes, in pieces that do not end inside a character."""
    too_large = GhnetError(f"{path} holds over {max_bytes / 10**6:,.0f} MB of text. Split it, or leave out columns.")
    # Measuring is much faster than reading, but a pipe can be read only once.
    if path.is_file():
        with _unpacked(path) as file:
            file.seek(max_bytes)
            if file.read(1):
                raise too_large
    size = 0
    with _unpacked(path) as file:
        while block := bytearray(file.read(_BLOCK_BYTES)):
            while _MAY_BE_UNFINISHED.match(block[-2:]) and len(block) < MAX_LINE_CHARACTERS and (more := file.read(2)):
                block += more
            if (size := size + len(block)) > max_bytes:
                raise too_large
            yield bytes(block)


@contextmanager
def _unpacked(path: Path) -> Iterator[BinaryIO]:
    from isal.isal_zlib import error as IsalError
    from xopen import xopen

    if sys.version_info >= (3, 14):
        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError

    # Given a file without a name, xopen goes by the content.
    with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as nameless:
        try:
            with xopen(nameless, "rb", threads=0) as file:
                yield file
        except (OSError, EOFError, IsalError, ZstdError, lzma.LZMAError, zlib.error) as error:  # type: ignore[misc]
            raise GhnetError(f"{path} is damaged or cut short ({error}). Download or save it again.") from None


def _refuse_binary(path: Path, text: str) -> None:
    if text.startswith("%PDF"):
        raise GhnetError(f"{path} is a PDF, not text. Convert it, for example with pdftotext.")
    # Text from a PDF has a control character here and there. An archive may have them only in its first bytes.
    if any(20 * len(_CONTROL_CHARACTER.findall(start)) > len(start) for start in (text[:32], text[:4096])):
        raise GhnetError(
            f"{path} is binary, not text. Unpack a zip or tar archive, "
            "and save a workbook or a document as CSV or text in UTF-8."
        )
