"""Exports of one large repository, beside igraph writing their graphs: python -m benchmarks.large_export."""

import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.export import igraph_seconds
from benchmarks.measure import GHNET, machine, measure
from benchmarks.rules import prepare

OPTIONS = (["--every=month"], ["--every=month", "--cumulative"], ["--every=day", "--roster=wave"])
# Reading every graph back would take igraph many times as long as writing them.
ONE_IN = 7


def main() -> None:
    # In a process of its own, so that the measured commands do not start out with its memory.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as process:
        scratch, ours, theirs = Path(folder), Path(folder, "ghnet"), Path(folder, "igraph")
        name, acts, people = process.submit(prepare, scratch).result()
        print(f"{acts:,} acts and {people:,} people; {machine()}")
        for options in OPTIONS:
            run = measure([GHNET, "-w", scratch / "workspace", "export", name, *options, "--out", ours])
            size = sum(file.stat().st_size for file in ours.glob("*/*"))
            baseline = process.submit(igraph_seconds, ours, theirs, ONE_IN).result()
            print(
                f"{' '.join(options)}: {size / 1e9:.1f} GB in {run.seconds:.1f} s, {run.peak_megabytes:.0f} MB peak; "
                f"igraph {baseline:.1f} s: {run.seconds / baseline:.2f} times as long",
                flush=True,
            )
            shutil.rmtree(ours)
            shutil.rmtree(theirs)


if __name__ == "__main__":
    main()
