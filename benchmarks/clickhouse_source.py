"""What --source clickhouse asks of the playground, and how fast it lands rows: python -m benchmarks.clickhouse_source.

The playground's table is modelled at a thousandth of its size, in a real engine. Its index and the limit on a
statement's rows are scaled alike, so the queries are those of the full size, and the rows are a thousandth.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import ghnet
from benchmarks.measure import GHNET, machine, measure
from ghnet.collect.clickhouse import loader
from tests.clickhouse import engine
from tests.clickhouse.standin import QUOTA, Engine, running_engine, serving_table

SCALE = 1000
TABLE_ROWS = 11_080_000_000
# A hundred very busy repositories: the busiest has about 900,000 events a year, and their mean is 60,000.
REPOSITORIES, YEARS, EVENTS_A_YEAR = 100, range(2020, 2025), 60_000
PERCENTS = {"Push": 54, "Create": 13, "Delete": 3, "Watch": 6, "Fork": 3, "IssueComment": 6, "Issues": 3}
PERCENTS |= {"PullRequest": 8, "PullRequestReview": 2, "PullRequestReviewComment": 2}
TYPES = [f"{name}Event" for name, percent in PERCENTS.items() for _ in range(percent)]


def rows(count: int, repository: str, years: range) -> str:
    seconds = int(len(years) * 365.25 * 86400)
    return (
        f"select toDateTime('{years[0]}-01-01', 'UTC') + cityHash64(n, 1) % {seconds} as created_at, "
        f"toStartOfHour(created_at) as file_time, {TYPES}[1 + cityHash64(n, 2) % 100] as event_type, "
        f"{repository} as repo_name, concat('p', toString(n % 5000)) as actor_login, "
        "actor_login as creator_user_login, "
        "if(event_type like '%Comment%', n + 1, 0) as comment_id, 1 + cityHash64(n, 3) % 20000 as number "
        f"from (select number as n from numbers({count}))"
    )


def table(clickhouse: Engine, granularity: int, *selects: str) -> str:
    database = clickhouse.table_with([])
    columns = "created_at, file_time, event_type, repo_name, actor_login, creator_user_login, comment_id, number"
    clickhouse.call(
        engine.administer,
        f"create or replace table {database}.github_events ({engine.STRUCTURE}) engine = MergeTree "
        f"order by (event_type, repo_name, created_at) settings index_granularity = {granularity}",
        *(f"insert into {database}.github_events ({columns}) {select}" for select in selects),
        f"optimize table {database}.github_events final",
    )
    return database


def quota_used(clickhouse: Engine, folder: Path) -> bool:
    names = [f"Owner{number}/Project" for number in range(1, REPOSITORIES + 1)]
    rank = f"ceil(pow({REPOSITORIES + 1}, 1 - cityHash64(n, 4) % 100000 / 100000)) - 1"
    zipf = f"concat('Owner', toString({rank}), '/Project')"
    cohort = rows(REPOSITORIES * len(YEARS) * EVENTS_A_YEAR // SCALE, zipf, YEARS)
    others = rows(TABLE_ROWS // SCALE, "concat(hex(cityHash64(n % 400000)), '/other')", range(2015, 2027))
    with (
        serving_table(clickhouse, table(clickhouse, 8192 // SCALE, others, cohort)) as playground,
        patch.dict(os.environ, playground.env),
        patch.object(loader, "_ROWS_A_STATEMENT", loader._ROWS_A_STATEMENT // SCALE),
    ):
        playground.limits |= {
            name: playground.limits[name] // SCALE for name in ("max_rows_to_read", "max_result_rows")
        }
        study = ghnet.Study(folder / "cohort")
        report = study.load(repos=names, start=str(YEARS[0]), end=str(YEARS[-1]), source="clickhouse")
    print(f"{REPOSITORIES} repositories over {len(YEARS)} years, with {report.events_kept * SCALE:,} events:")
    used = {name: playground.used[name] * (1 if name == "queries" else SCALE) for name in QUOTA}
    for name, amount in used.items():
        print(f"  {name.replace('_', ' ')}: {amount:,}, {amount / QUOTA[name]:.0%} of an hour's quota")
    return all(used[name] <= QUOTA[name] for name in QUOTA)


def landing_speed(clickhouse: Engine, folder: Path, count: int) -> None:
    with serving_table(clickhouse, table(clickhouse, 8192, rows(count, "'Owner/Project'", YEARS))) as playground:
        serving = []

        def timed(sql: str, answer: Callable[[], object]) -> object:
            started, found = time.perf_counter(), answer()
            serving.append(time.perf_counter() - started)
            return found

        playground.interfere, workspace = timed, [GHNET, "-w", folder / str(count)]
        with patch.dict(os.environ, playground.env):
            period = [f"--from={YEARS[0]}", f"--to={YEARS[-1]}"]
            load = measure([*workspace, "load", "--source=clickhouse", "--repo=owner/project", *period])
    print(
        f"One repository of {count:,} events: {load.seconds:.1f} s, {load.seconds / sum(serving):.1f} times the "
        f"engine's own time, in {load.peak_megabytes:,.0f} MB. {playground.bytes_sent / 1e6:.1f} MB moved. "
        f"The build takes {measure([*workspace, 'status']).seconds:.0f} s."
    )


def main() -> None:
    print(machine())
    os.environ |= {"NO_PROXY": "127.0.0.1", "GITHUB_TOKEN": "", "GH_TOKEN": ""}
    with tempfile.TemporaryDirectory() as folder, running_engine(Path(folder)) as clickhouse:
        for count in 20_000, 1_000_000:
            landing_speed(clickhouse, Path(folder), count)
        if not quota_used(clickhouse, Path(folder)):
            raise SystemExit("That is more than one hour's quota.")


if __name__ == "__main__":
    main()
