"""Progress while a service is being asked."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil

from rich.status import Status
from rich.text import Text

from ghnet.cli.output import printable, say, stderr

_LOG_EVERY_SECONDS = 60


class _Line:
    """One line of progress on a terminal, and an occasional one in a log."""

    def __init__(self) -> None:
        self._status = Status("", console=stderr)
        self._logged = time.monotonic()

    @contextmanager
    def shown(self) -> Iterator[None]:
        with self._status:
            yield

    def show(self, text: str) -> None:
        self._status.update(Text(printable(text)))
        if not stderr.is_terminal and time.monotonic() > self._logged + _LOG_EVERY_SECONDS:
            self._logged = time.monotonic()
            say(text)

    def wait(self, seconds: float, reason: str) -> None:
        end = time.monotonic() + seconds
        if not stderr.is_terminal:
            say(f"{reason}: waiting {timedelta(seconds=ceil(seconds))}.")
        while (left := end - time.monotonic()) > 0:
            self.show(f"{reason}: {timedelta(seconds=ceil(left))} left. Ctrl-C keeps what is fetched.")
            time.sleep(min(left, 1))


line = _Line()
