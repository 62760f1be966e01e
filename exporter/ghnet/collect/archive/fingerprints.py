"""The hash that a receipt records of a file, without reading the file's events."""

import hashlib
from pathlib import Path

from xxhash import xxh3_128


def fingerprint_of(path: Path) -> str | None:
    """None if it cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, xxh3_128).hexdigest()
    except OSError:
        return None
