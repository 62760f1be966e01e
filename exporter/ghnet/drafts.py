"""Writing a file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path, suffix: str = "draft") -> Iterator[Path]:
    """A hidden sibling to write, which then takes the path's place."""
    draft = path.with_name(f".{path.name}.{suffix}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
