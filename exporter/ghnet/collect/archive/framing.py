"""Cutting a stream of bytes into records: one a line, glued together, or in an array, with damage between."""

import json
import re
from collections.abc import Callable, Iterator

from ghnet.collect.archive.faults import UnreadableFile
from ghnet.collect.archive.shapes import Batch, decode, decode_despite_bad_text

BLOCK_BYTES = 1 << 18
MAX_RECORD_BYTES = 32 << 20

# What may lie between records without any being lost.
_FILLER = b" \t\r\n\0[],\xef\xbb\xbf"
_OBJECT_START = re.compile(r'\{\s*"')
_EVENT_TYPE = re.compile(rb'"type"\s*:\s*"\w*Event"')
_UNINDENTED_LINE = re.compile(rb'\n(?=[^\s"}\]])')
_PARSER = json.JSONDecoder()


def read_batches(
    read: Callable[[int], bytes],
    decode_block: Callable[[memoryview], Batch | None] = decode,
    block_bytes: int = BLOCK_BYTES,
) -> Iterator[Batch]:
    """Every intact event, and a count of the damaged records. Holds one block and one record at a time."""
    rest = b""
    # Asking for as much again as is pending keeps the time linear in a record's length.
    while block := read(max(block_bytes, len(rest))):
        data = rest + block
        end = data.rfind(b"\n") + 1 or data.rfind(b"}{") + 1
        batch = decode_block(memoryview(data)[:end]) if end else None
        if batch is None:
            batch, end = _salvage(data, is_last=False)
        yield batch
        rest = data[end:].lstrip(_FILLER)
        if len(rest) > MAX_RECORD_BYTES:
            raise UnreadableFile(f"it has over {MAX_RECORD_BYTES >> 20} MB without a whole event")
    if rest:
        batch, end = _salvage(rest, is_last=True)
        batch.lost += _count_lost(rest[end:])
        yield batch


def _salvage(data: bytes, is_last: bool) -> tuple[Batch, int]:
    """Try each place where an object starts. Returns what was found, and where the last event ends."""
    text = data.decode("latin-1")  # One character a byte, so that offsets agree.
    batch = Batch()
    done = position = 0
    while opening := _OBJECT_START.search(text, position):
        start = opening.start()
        try:
            position = _PARSER.raw_decode(text, start)[1]
        except json.JSONDecodeError as error:
            ran_out = error.pos > len(text) - 12 or error.msg.startswith("Unterminated string")
            if ran_out and not is_last and len(text) - start < MAX_RECORD_BYTES // 2:
                break
            position = start + 1
        except RecursionError:
            raise UnreadableFile("its JSON is nested far deeper than any event") from None
        except ValueError:  # A number of thousands of digits.
            position = start + 1
        else:
            record = data[start:position]
            if b"Event" in record and (found := decode(record) or decode_despite_bad_text(record)):
                batch.events += found.events
                batch.absorb(found)
                batch.lost += _count_lost(data[done:start])
                done = position
    return batch, done


def _count_lost(damage: bytes) -> int:
    """One for each damaged line, or more where a line shows the types of several events."""
    lines = _UNINDENTED_LINE.split(damage.replace(b"\0", b""))
    return sum(max(1, len(_EVENT_TYPE.findall(line))) for line in lines if line.strip(_FILLER))
