"""Starting, and a year of receipts: python -m benchmarks.scale."""

import shutil
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.measure import GHNET, machine, measure
from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan


def write_year(folder: Path) -> Path:
    simulate(folder, Plan())
    return folder


def starting() -> None:
    commands = [GHNET, "--help"], [sys.executable, "-c", "import typer"]
    rounds = [[measure(command).seconds for command in commands] for _ in range(21)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"ghnet --help {ours:.3f} s; importing Typer {theirs:.3f} s: {ours / theirs:.1f} times as long", flush=True)


def receipts(scratch: Path, processes: ProcessPoolExecutor) -> None:
    events, ghnet = processes.submit(write_year, scratch / "year").result(), [GHNET, "-w", scratch / "of a year"]
    last = shutil.move(max(events.iterdir()), scratch)
    whole = measure([*ghnet, "load", events])
    measure([*ghnet, "build"])
    status = measure([*ghnet, "status"])
    shutil.move(last, events)
    hour = measure([*ghnet, "load", events])
    print(
        f"8,759 hours load in {whole.seconds:.1f} s; status {status.seconds:.1f} s; one more {hour.seconds:.1f} s",
        flush=True,
    )


def main() -> None:
    print(machine())
    starting()
    # In a process of its own, so that the measured commands do not start out with its memory.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as processes:
        receipts(Path(folder), processes)


if __name__ == "__main__":
    main()
