"""`ghnet export` of 500 repositories by 24 months, beside igraph writing those graphs: python -m benchmarks.export."""

import shutil
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest import mock

import igraph

from benchmarks.measure import GHNET, machine, measure
from ghnet.network.repositories import find_repositories
from ghnet.options import ExportOptions
from ghnet.publish.export import export
from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.workspace.folder import Workspace

PLAN = Plan(days=731, repositories=500, people=200, threads=400)
ROUNDS = 3


def count_queries(workspace: Path, names: list[str], out: Path) -> int:
    with (
        DuckDBWarehouse(Workspace(workspace)).reading() as connection,
        mock.patch.object(connection, "query", wraps=connection.query) as query,
    ):
        export(connection, find_repositories(connection, names), ExportOptions(), out)
    return query.call_count


def igraph_seconds(exported: Path, out: Path, one_in: int = 1) -> float:
    """Only the calls that write: each graph is read beforehand, and that is not timed. A sample is scaled by size."""
    files = sorted(exported.glob("*/*.graphml"))
    seconds, sample = 0.0, files[::one_in]
    for file in sample:
        (path := out / file.relative_to(exported)).parent.mkdir(parents=True, exist_ok=True)
        graph = igraph.Graph.Read_GraphML(str(file))
        del graph.vs["id"]
        started = time.perf_counter()
        graph.write_graphml(str(path))
        seconds += time.perf_counter() - started
    return seconds * sum(file.stat().st_size for file in files) / sum(file.stat().st_size for file in sample)


def prepare(scratch: Path) -> list[str]:
    names = simulate(scratch / "events", PLAN).repositories
    measure([GHNET, "-w", scratch / "workspace", "load", scratch / "events", *(f"--repo={name}" for name in names)])
    measure([GHNET, "-w", scratch / "workspace", "build"])
    return names


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        workspace, ours, theirs = scratch / "workspace", scratch / "ghnet", scratch / "igraph"
        # In a process of its own, so that the measured commands do not start out with its memory.
        with ProcessPoolExecutor(1) as process:
            names = process.submit(prepare, scratch).result()
        runs, baselines = [], []
        for _ in range(ROUNDS):
            runs.append(measure([GHNET, "-w", workspace, "export", *names, "--out", ours]))
            baselines.append(igraph_seconds(ours, theirs))
            graphs = len(list(ours.glob("*/*.graphml")))
            shutil.rmtree(ours)
            shutil.rmtree(theirs)
        queries = [count_queries(workspace, names[:count], ours) for count in (1, len(names))]

    seconds, baseline = statistics.median(run.seconds for run in runs), statistics.median(baselines)
    print(f"{graphs:,} graphs; median of {ROUNDS} rounds; {machine()}")
    print(f"ghnet export {seconds:.1f} s, {max(run.peak_megabytes for run in runs):.0f} MB peak")
    print(f"igraph {baseline:.1f} s: the export takes {seconds / baseline:.2f} times as long")
    print(f"queries: {queries[0]} for one repository, {queries[1]} for {len(names)}")


if __name__ == "__main__":
    main()
