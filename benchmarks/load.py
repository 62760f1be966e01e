"""`ghnet load` beside ClickHouse and `igzip -dc`: python -m benchmarks.load FOLDER_OF_EVENTS [GIGABYTES]."""

import gzip
import json
import os
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
from isal import igzip

from benchmarks.clickhouse_load import WAYS
from benchmarks.measure import GHNET, Measurement, machine, measure

ROUNDS = 3
_EVENTS_AN_HOUR, _NAMES_OF_EACH = 20_000, 997


def as_hours(source: Path, folder: Path) -> Path:
    """Answers of the Events API, repeated under other ids and repositories, as four hours of the archive."""
    texts = (igzip.decompress(file.read_bytes()).strip() for file in sorted(source.glob("*.json.gz")))
    found = [
        e for text in texts for e in (json.loads(text) if text[:1] == b"[" else map(json.loads, text.splitlines()))
    ]
    folder.mkdir()
    for hour in range(4):
        lines = []
        for number in range(_EVENTS_AN_HOUR):
            copy, event = number % _NAMES_OF_EACH, found[number % len(found)]
            repo = event["repo"] | {"id": event["repo"]["id"] + copy, "name": f"{event['repo']['name']}-{copy}"}
            at = f"2016-01-01T{hour:02}:{number * 60 // _EVENTS_AN_HOUR:02}:00Z"
            changed = event | {"id": str(hour * _EVENTS_AN_HOUR + number), "repo": repo, "created_at": at}
            lines.append(json.dumps(changed, separators=(",", ":"), ensure_ascii=False) + "\n")
        (folder / f"2016-01-01-{hour}.json.gz").write_bytes(gzip.compress("".join(lines).encode(), 6))
    return folder


def prepare(source: Path, events: Path, min_bytes: float) -> tuple[int, dict[str, list[str]]]:
    """Repeat the hours under new names up to the size wanted. Returns that size and the cohorts to load."""
    hours = sorted(source.glob("*.json.gz"))
    if not hours:
        raise SystemExit("Name a folder of GH Archive hours from 2015 on: make benchmark EVENTS=folder")
    if not hours[0].name[0].isdigit():
        hours = sorted(as_hours(source, events.with_name("hours")).iterdir())
    sizes, activity, stars = [], Counter[str](), Counter[str]()
    for hour in hours:
        data = igzip.decompress(hour.read_bytes())
        sizes.append(len(data))
        for event in map(json.loads, data.splitlines()):
            activity[event["repo"]["name"].lower()] += 1
            stars[event["repo"]["name"].lower()] += event["type"] == "WatchEvent"
    events.mkdir()
    total = number = 0
    while total < min_bytes or number < len(hours):
        named = datetime(2016, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        shutil.copyfile(hours[number % len(hours)], events / f"{named:%Y-%m-%d}-{named.hour}.json.gz")
        total, number = total + sizes[number % len(hours)], number + 1
    rankings = {"the most starred": (stars, 1), "100 most starred": (stars, 100), "100 busiest": (activity, 100)}
    cohorts = {label: [name for name, _ in counts.most_common(most)] for label, (counts, most) in rankings.items()}
    return total, cohorts | {"all repositories": []}


def clickhouse(events: Path, store: Path, way: str, names: list[str]) -> Measurement:
    found = measure([sys.executable, "-m", "benchmarks.clickhouse_load", events, store, way, *names])
    shutil.rmtree(store)
    return found


def compare(events: Path, scratch: Path, names: list[str], way: str) -> tuple[Measurement, Measurement]:
    """One run of each, checked to have stored the same number of events."""
    workspace, store = scratch / "workspace", scratch / "clickhouse"
    ours = measure([GHNET, "-w", workspace, "load", events, *(f"--repo={name}" for name in names)])
    theirs = clickhouse(events, store, way, names)
    with duckdb.connect(workspace / "ghnet.duckdb", read_only=True) as database:
        [(landed,)] = database.sql("select count(*) from landing_events").fetchall()
    stored = int(store.with_suffix(".count").read_text())
    # ghnet also follows renames, so it may keep a few more.
    if not stored <= landed <= stored * (1.05 if names else 1):
        raise SystemExit(f"ghnet stored {landed} events and ClickHouse {stored}.")
    shutil.rmtree(workspace)
    return ours, theirs


def main(source: str, gigabytes: str = "3.4") -> None:
    if not shutil.which("igzip"):
        raise SystemExit("igzip is missing. Install ISA-L's tools (Debian: isal).")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        events = scratch / "events"
        # In a process of its own, so that the measured commands do not start out with its memory.
        with ProcessPoolExecutor(1) as process:
            size, cohorts = process.submit(prepare, Path(source), events, float(gigabytes) * 1e9).result()
        inflate = ["sh", "-c", f'ls "$0"/*.gz | xargs -n 8 -P {os.cpu_count()} igzip -dc', events]
        trials = {
            label: {way: clickhouse(events, scratch / "clickhouse", way, names) for way in WAYS}
            for label, names in cohorts.items()
        }
        ways = {label: min(found, key=found.__getitem__) for label, found in trials.items()}
        runs: dict[str, list[Measurement]] = {}
        for _ in range(ROUNDS):
            runs.setdefault("igzip -dc", []).append(measure(inflate))
            for label, names in cohorts.items():
                for tool, found in zip(
                    ("ghnet", "ClickHouse"), compare(events, scratch, names, ways[label]), strict=True
                ):
                    runs.setdefault(f"{tool}, {label}", []).append(found)

    print(f"{size / 1e9:.2f} GB of JSON; median of {ROUNDS} rounds; {machine()}")
    seconds = {name: statistics.median(run.seconds for run in found) for name, found in runs.items()}
    for name, found in runs.items():
        peak = max(run.peak_megabytes for run in found)
        print(f"{name:30} {seconds[name]:6.2f} s {size / 1e6 / seconds[name]:6.0f} MB/s {peak:6.0f} MB peak")
    for label in cohorts:
        ours = seconds[f"ghnet, {label}"]
        ratios = seconds[f"ClickHouse, {label}"] / ours, seconds["igzip -dc"] / ours
        print(f"{label}: {ratios[0]:.2f} times ClickHouse's speed ({ways[label]}), {ratios[1]:.2f} times igzip's")


if __name__ == "__main__":
    main(*sys.argv[1:])
