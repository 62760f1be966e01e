"""A build of ten million events beside one million, a year of receipts, and starting: python -m benchmarks.scale."""

import shutil
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import GHNET, machine, measure
from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.workspace import Workspace

# Half a million events. Each part is another set of people and repositories, over the same days.
PART = Plan(days=30, repositories=206, people=1000, threads=400)


def write_part(folder: Path, plan: Plan) -> Path:
    simulate(folder, plan)
    return folder


def events_in(workspace: Path) -> int:
    with DuckDBWarehouse(Workspace(workspace)).reading() as connection:
        return next(connection.query("select count(*) from landing_events").rows)[0]


def starting() -> None:
    commands = [GHNET, "--help"], [sys.executable, "-c", "import typer"]
    rounds = [[measure(command).seconds for command in commands] for _ in range(21)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"ghnet --help {ours:.3f} s; importing Typer {theirs:.3f} s: {ours / theirs:.1f} times as long", flush=True)


def receipts(scratch: Path, processes: ProcessPoolExecutor) -> None:
    events, ghnet = (
        processes.submit(write_part, scratch / "year", Plan()).result(),
        [GHNET, "-w", scratch / "of a year"],
    )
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


def builds(scratch: Path, processes: ProcessPoolExecutor) -> None:
    plans = [replace(PART, seed=part, part=part) for part in range(20)]
    parts, seconds = list(processes.map(write_part, [scratch / f"part {plan.part}" for plan in plans], plans)), []
    for count in (2, 20):
        workspace = scratch / f"{count} parts"
        measure([GHNET, "-w", workspace, "load", *parts[:count]])
        seconds.append((build := measure([GHNET, "-w", workspace, "build"])).seconds)
        events = processes.submit(events_in, workspace).result()
        print(f"{events:,} events build in {build.seconds:.1f} s, {build.peak_megabytes:.0f} MB peak", flush=True)
    print(f"ten times as many take {seconds[1] / seconds[0]:.1f} times as long")


def main() -> None:
    print(machine())
    starting()
    # In processes of their own, so that the measured commands do not start out with their memory.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2) as processes:
        receipts(Path(folder), processes)
        builds(Path(folder), processes)


if __name__ == "__main__":
    main()
