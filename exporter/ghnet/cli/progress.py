"""The progress of a load: a bar on a terminal, an occasional line in a log."""

import time
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from rich.filesize import decimal
from rich.progress import BarColumn, Progress, TextColumn

from ghnet.cli.output import counted, say, stderr
from ghnet.collect.archive.sources import Source, expected_bytes

_LOG_EVERY_SECONDS = 60


class LoadProgress:
    def __init__(self, archive_url: str) -> None:
        self._host = urlsplit(archive_url).hostname
        columns = BarColumn(20), TextColumn("{task.description}")
        self._bar = Progress(*columns, console=stderr, transient=True, disable=not stderr.is_terminal)
        self._task = self._bar.add_task("", total=1, visible=False)
        self._bytes = 0

    def __enter__(self) -> "LoadProgress":
        if stderr.is_terminal:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if stderr.is_terminal:
            self._bar.stop()

    def start(self, sources: Sequence[Source], is_rereading: bool) -> None:
        downloads = [source for source in sources if not source.is_local]
        if is_rereading:
            say(f"Reading {counted(len(sources), 'file')} again, for repositories found under other names.")
        elif downloads:
            size = decimal(sum(map(expected_bytes, downloads)), precision=0)
            say(f"Downloading {counted(len(downloads), 'hour')} from {self._host}, very roughly {size}.")
        self._files, self._files_done, self._bytes_before = len(sources), 0, self._bytes
        self._total_bytes = 0 if downloads else sum(_size(source) for source in sources)
        self._started = self._logged = time.monotonic()

    def file_done(self) -> None:
        self._files_done += 1

    def bytes_read(self, total: int) -> None:
        self._bytes, now = total, time.monotonic()
        size, seconds = total - self._bytes_before, max(now - self._started, 0.001)
        share = min(size / self._total_bytes if self._total_bytes else self._files_done / self._files, 1)
        left = timedelta(seconds=round(seconds * (1 - share) / share)) if share else "-:--:--"
        speed = decimal(int(size / seconds))
        text = f"{self._files_done:,}/{self._files:,} files  {decimal(size)}  {speed}/s  {left} left"
        self._bar.update(self._task, completed=share, description=text, visible=True)
        if not stderr.is_terminal and now > self._logged + _LOG_EVERY_SECONDS:
            self._logged = now
            say(text)


def _size(source: Source) -> int:
    path = Path(source.location)
    return path.stat().st_size if path.exists() else 0
