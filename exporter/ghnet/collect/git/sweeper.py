"""A process that outlives a killed command just long enough to end its git processes and delete its clones.

It is run as a script, and imports nothing of ghnet's so that it starts at once.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import takewhile
from pathlib import Path


class Sweeper:
    """Deletes the folder when it is closed, or when this process dies."""

    def __init__(self, folder: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", __file__, folder], stdin=subprocess.PIPE, bufsize=0, start_new_session=True
        )

    def tell(self, group: int, is_running: bool) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError, ValueError):
            self._process.stdin.write(b"%d %d\n" % (group, is_running))

    def close(self) -> None:
        self._process.communicate(b"\n")


def kill_group(group: int) -> None:
    with suppress(OSError):
        os.killpg(group, signal.SIGKILL) if hasattr(os, "killpg") else os.kill(group, signal.SIGTERM)


def _sweep(folder: Path) -> None:
    running = set[int]()
    # The input ends with an empty line, or when the command dies.
    for line in takewhile(str.strip, sys.stdin):
        group, is_running = map(int, line.split())
        (running.add if is_running else running.discard)(group)
    for group in running:
        kill_group(group)
    if running:
        # A process may finish the write that it was killed in.
        time.sleep(0.1)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _sweep(Path(sys.argv[1]))
