"""Run one day on BigQuery and on DuckDB, and compare: compare_bigquery.py [REPO [DAY]].

Needs GHNET_BIGQUERY_PROJECT. Scans at most 10 GiB, into the dataset `ghnet_comparison`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

_ACTS = "select * from interactions where cast(occurred_at as date) = '{day}' order by act_key"


def results(target: str, folder: Path, repository: str, day: str) -> tuple[list[str], dict[str, bytes]]:
    settings = {"GHNET_BIGQUERY_DATASET": "ghnet_comparison", "GHNET_BIGQUERY_BUDGET_GIB": "10"}

    def ghnet(*arguments: str) -> str:
        command = [sys.executable, "-m", "ghnet", "-w", str(folder), "--target", target, *arguments]
        done = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, text=True)
        if done.returncode:
            raise SystemExit(f"The run on {target} failed.")
        return done.stdout

    ghnet("run", repository, "--from", day, "--to", day, "--out", str(folder / "out"))
    acts = ghnet("sql", _ACTS.format(day=day)).splitlines()[1:]
    return acts, {path.name: path.read_bytes() for path in folder.glob("out/*/*.graphml")}


def main(repository: str = "rust-lang/rust", day: str = "2015-01-05") -> None:
    with tempfile.TemporaryDirectory() as folder:
        remote, local = (results(target, Path(folder, target), repository, day) for target in ("bigquery", "duckdb"))
    for act in sorted(set(remote[0]) ^ set(local[0])):
        print(f"Only on {'BigQuery' if act in remote[0] else 'DuckDB'}: {act}")
    if remote != local or not local[0]:
        raise SystemExit("The two warehouses differ." if remote != local else "That day has no acts to compare.")
    print(f"BigQuery and DuckDB agree on all {len(local[0])} acts, and on every byte of the GraphML.")


if __name__ == "__main__":
    main(*sys.argv[1:])
