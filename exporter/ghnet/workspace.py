"""One study's folder."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from ghnet.errors import GhnetError
from ghnet.settings import TEMPLATE, Settings, read_settings


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def database(self) -> Path:
        return self.root / "ghnet.duckdb"

    @property
    def settings_file(self) -> Path:
        return self.root / "ghnet.toml"

    @property
    def cache(self) -> Path:
        """Holds what only saves time, and may be deleted."""
        return self.root / ".ghnet"

    def settings(self) -> Settings:
        return read_settings(self.settings_file)

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Create the workspace if need be and hold it against other writers. Yields an empty scratch folder."""
        self.cache.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.cache / "lock")
        try:
            lock.acquire(timeout=2)
        except Timeout:
            raise GhnetError(
                f"Another ghnet command is writing to {self.root}. Wait for it to finish, then try again."
            ) from None
        scratch = self.cache / "scratch"
        try:
            if not self.settings_file.exists():
                self.settings_file.write_text(TEMPLATE, encoding="utf-8")
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir()
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            lock.release()
