"""The cache that all of a user's workspaces share. It holds dbt's parses of the project, and compiled templates.

Those include macros, which are code, so they are never read from a folder that someone else could have filled.
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ghnet.workspace.disk import atomic_write, sole_writer

_KEPT_SECONDS = 30 * 24 * 3600


def read_cached(name: str) -> bytes:
    """Empty if it is not there."""
    for folder in _folders():
        with suppress(OSError):
            return (folder / name).read_bytes()
    return b""


def write_cached(name: str, data: bytes) -> None:
    """Does nothing if no folder can be written."""
    for folder in _folders():
        with suppress(OSError):
            with atomic_write(folder / name) as draft:
                draft.write_bytes(data)
            _delete_old_entries(folder)
            return


def cache_folder() -> Path | None:
    """For a library that keeps a cache of its own."""
    return next((folder for folder in _folders() if os.access(folder, os.W_OK)), None)


def _delete_old_entries(folder: Path) -> None:
    """Each edit or upgrade of the project leaves some behind."""
    for entry in (*folder.glob("*.json"), *folder.glob("*.msgpack"), *folder.glob("*.jinja")):
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                entry.unlink()


@contextmanager
def filling_cache(key: str) -> Iterator[None]:
    """Waits for any other command that is working out the same entry."""
    with ExitStack() as stack:
        for folder in _folders():
            with suppress(OSError):
                stack.enter_context(sole_writer(folder / key))
                break
        yield


def _folders() -> Iterator[Path]:
    """In the home folder, and where that cannot be written or is another user's, among the temporary files."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 (it never raises)
    # On Windows, each user has a temporary folder of their own, and every owner is given as 0.
    user = 0 if sys.platform == "win32" else os.getuid()
    if (folder := Path(home, "ghnet")).is_absolute() and _make_own(folder, user):
        yield folder
        if os.access(folder, os.W_OK):
            return
    if _make_own(folder := Path(tempfile.gettempdir(), f"ghnet-cache-{user}"), user):
        yield folder


def _make_own(folder: Path, user: int) -> bool:
    """Whether the folder is there afterwards, and is this user's."""
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        return folder.lstat().st_uid == user
    return False
