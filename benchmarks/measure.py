"""Timing a whole command, and the peak memory of its largest process."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

GHNET = str(Path(sys.executable).with_name("ghnet"))


@dataclass(frozen=True, order=True)
class Measurement:
    seconds: float
    peak_megabytes: float
    processor_seconds: float


def measure(command: Sequence[object]) -> Measurement:
    started = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr is not None
    said = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command[0]} failed:\n{said}")
    # The kernel reports the largest of the process and the children that it waited for.
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Measurement(time.perf_counter() - started, peak, usage.ru_utime + usage.ru_stime)


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
