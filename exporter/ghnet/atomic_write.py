"""Writing a file whole or not at all, and one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Waits until no other process or thread is writing the file or folder, and keeps them out meanwhile."""
    lock = path.with_name(f".{path.name}.lock")
    with FileLock(lock):
        try:
            yield
        finally:
            # Whoever waits notices that the file is gone, and makes a new one. Windows refuses, and it stays.
            with suppress(OSError):
                lock.unlink()


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """A hidden sibling to write, which then takes the path's place."""
    draft = path.with_name(f".{path.name}.draft")
    with sole_writer(path):
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
