"""A first export and the demo, beside the release's: python -m benchmarks.waiting FOLDER_OF_ONE_REPOSITORY."""

import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.measure import GHNET, Measurement, machine, measure
from benchmarks.release import RELEASE, released_ghnet

ROUNDS = 3


def first_export(events: str, ghnet: list[object], folder: Path) -> Measurement:
    measure([*ghnet, "-w", folder / "workspace", "load", events])
    return measure([*ghnet, "-w", folder / "workspace", "export", "--out", folder / "networks"])


def demo(ghnet: list[object], folder: Path) -> Measurement:
    return measure([*ghnet, "demo", "--out", folder])


def compare(name: str, job: Callable[[list[object], Path], Measurement], release: list[object], rounds: int) -> None:
    seconds: list[list[float]] = [[], []]
    for _ in range(rounds):
        for found, ghnet in zip(seconds, ([GHNET], release), strict=True):
            with tempfile.TemporaryDirectory() as folder:
                found.append(job(ghnet, Path(folder)).processor_seconds)
    ours, theirs = map(statistics.median, seconds)
    print(f"{name}: {ours:.1f} processor seconds, beside {RELEASE}'s {theirs:.1f}: {ours / theirs:.2f}", flush=True)


def main(events: str) -> None:
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, "cache"))
        release = released_ghnet(Path(folder, "release"))
        compare("The first export after installing", partial(first_export, events), release, 1)
        compare("A workspace's first export", partial(first_export, events), release, ROUNDS)
        compare("The demo", demo, release, ROUNDS)


if __name__ == "__main__":
    main(*sys.argv[1:])
