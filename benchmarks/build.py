"""Builds beside the present release's: python -m benchmarks.build FOLDER_OF_HOURS [MILLIONS_OF_EVENTS...]."""

import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.copies import write_copies
from benchmarks.measure import GHNET, Measurement, machine, measure
from benchmarks.release import released_ghnet


def first_and_next(ghnet: list[object], files: list[Path]) -> tuple[Measurement, Measurement]:
    """The first build, of all but the last hour, and the build after that hour is loaded."""
    measure([*ghnet, "load", *files[:-1]])
    first = measure([*ghnet, "build"])
    measure([*ghnet, "load", files[-1]])
    return first, measure([*ghnet, "build"])


def compare(release: list[object], files: list[Path], workspace: Path) -> None:
    old = first_and_next([*release, "-w", workspace], files)
    shutil.rmtree(workspace)
    new = first_and_next([GHNET, "-w", workspace], files)
    shutil.rmtree(workspace)
    for step, ours, theirs in zip(("first", "next"), new, old, strict=True):
        print(
            f"  {step}: {ours.seconds:.1f} s and {ours.peak_megabytes:.0f} MB, beside {theirs.seconds:.1f} s and "
            f"{theirs.peak_megabytes:.0f} MB: {ours.seconds / theirs.seconds:.2f} times as long, and "
            f"{ours.processor_seconds / theirs.processor_seconds:.2f} times the processor time",
            flush=True,
        )


def main(hours: str, *millions: str) -> None:
    print(machine())
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as process:
        release = released_ghnet(Path(folder, "release"))
        for size in millions or ("1.7", "10"):
            # In a process of its own, so that the measured commands do not start out with its memory.
            files = process.submit(write_copies, Path(hours), Path(folder, size), int(float(size) * 1e6)).result()
            print(f"{size} million events, in {len(files)} hours")
            compare(release, files, Path(folder, "workspace"))
            shutil.rmtree(Path(folder, size))


if __name__ == "__main__":
    main(*sys.argv[1:])
