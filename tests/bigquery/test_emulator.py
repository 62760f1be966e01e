"""dbt and ghnet against the emulator. Each test has datasets of its own, and leaves the public tables as they were."""

import json
import re
import shutil
import sys
from collections import Counter
from datetime import UTC, datetime

import pytest
from zetasql.core.exceptions import ServerError

from ghnet.project import landing_tables
from ghnet.simulate.eras import Era
from ghnet.simulate.files import simulate
from ghnet.simulate.world import Plan
from tests.bigquery.emulator import running
from tests.bigquery.public_rows import COLUMNS, records_in
from tests.bigquery.zeta import Zeta, type_named
from tests.explore.browsing import exploring, post
from tests.github.invented import app, neighbourhood
from tests.github.standin import standing_in
from tests.histories import History, noreply
from tests.loading_orders import changes
from tests.support import BIN, CASES, ROOT, CommandLine, command, comment, count_acts, read_csv, serving, write_events

DAYS = ["201229", "201230", "201231", "210101", "210102", "210103"]
# The first was `sim-amber-auk/prototype` until the new year. The last has one event, on the second day.
RENAMED, SECOND, RARE = "simulated/compiler", "simulated/web-kit", "acme/app"


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with running(tmp_path_factory.mktemp("emulator")) as found:
        yield found


@pytest.fixture
def emulator(started):
    """ZetaSQL must accept every statement that a test has sent."""
    started.jobs, started.refusal = [], None
    yield started
    assert_zetasql_accepts(started)


@pytest.fixture(scope="module")
def archive(tmp_path_factory, started):
    """Hourly files, which are also in the public tables."""
    folder = tmp_path_factory.mktemp("archive")
    simulate(folder, Plan(5, datetime(2020, 12, 29, tzinfo=UTC), days=6, people=25, threads=40), list(Era))
    hour = folder / "2020-12-30-5.json.gz"
    write_events(hour, *records_in(hour), comment("rare", "2020-12-30T05:00:00Z"))
    started.publish(folder.iterdir())
    return folder


@pytest.fixture(scope="module")
def dbt(tmp_path_factory, started):
    folder = tmp_path_factory.mktemp("dbt")
    shutil.copy(ROOT / "profiles.yml.example", folder / "profiles.yml")

    def run(*arguments, ok=True, env=None, **variables):
        paths = [f"--{name}={folder}" for name in ("profiles-dir", "target-path", "log-path")]
        variables = {name.rstrip("_"): value for name, value in variables.items()}
        arguments = (*arguments, "--target=bigquery", "--threads=1", *paths, "--vars", json.dumps(variables))
        return command(BIN / "dbt", *arguments, ok=ok, env=started.env | (env or {}), cwd=ROOT).stdout

    return run


def study_on(emulator, folder, dataset, **env):
    return CommandLine(folder, **emulator.env, GHNET_TARGET="bigquery", GHNET_BIGQUERY_DATASET=dataset, **env)


def exported(study, out, *arguments):
    study("export", *arguments, "--out", out)
    return {file.name: file.read_bytes() for file in out.glob("*/*") if file.name != "manifest.json"}


def read_without_the_fifth_day(emulator, archive, dbt, dataset):
    """Returns the days that were read. The fifth is published afterwards."""
    emulator.withdraw("20210102")
    try:
        with emulator.watching() as (read, _):
            asked = {"repositories": [RENAMED], "from_": "2020-12-30", "to": 2021}
            dbt("run", "--select=archive_extract", env={"GHNET_BIGQUERY_DATASET": dataset}, **asked)
    finally:
        emulator.publish(archive.glob("2021-01-02-*"))
    return read


def test_a_first_dbt_run_reads_each_day_once_and_follows_a_rename_backwards(emulator, archive, dbt):
    read = read_without_the_fifth_day(emulator, archive, dbt, "first")
    assert read == ["201230", "201231", "210101", "210103"]
    names = emulator.query("select distinct repository_name from first.archive_extract where row_kind = 'event'")
    assert sorted(names) == [("sim-amber-auk/prototype",), (RENAMED,)]
    [created] = {job["query"] for job in emulator.jobs if re.search(r"create table .*archive_extract", job["query"])}
    assert re.search(r"partition by date_trunc\(day, month\)\s+cluster by repository_name", created)


def test_plain_dbt_refuses_a_job_over_the_cap_and_one_without_dates(emulator, archive, dbt):
    env = {"GHNET_BIGQUERY_DATASET": "capped"}
    with emulator.watching() as scans:
        asked = {"repositories": "all", "from_": 2020, "to": 2021}
        assert "over the cap of 4.5 GiB" in dbt(
            "run", "--select=archive_extract", ok=False, env=env | {"GHNET_BIGQUERY_BUDGET_GIB": "4.5"}, **asked
        )
        assert "dates decide the bill" in dbt(
            "run", "--select=archive_extract", ok=False, env=env, repositories=[SECOND]
        )
    assert scans == ([], [])


def test_a_second_build_with_a_late_day_and_more_repositories_exports_duckdbs_bytes(emulator, archive, dbt, tmp_path):
    read_without_the_fifth_day(emulator, archive, dbt, "ghnet")
    with emulator.watching() as (read, _):
        asked = {"repositories": [RENAMED, SECOND], "from_": "2020-12-29", "to": "2021-01"}
        dbt("build", "--full-refresh", "--exclude-resource-type=unit_test", **asked)
    assert read == DAYS

    local, remote = CommandLine(tmp_path / "local"), study_on(emulator, tmp_path / "remote", "ghnet")
    local("load", archive, "--repo", RENAMED, "--repo", SECOND)
    with emulator.watching() as scans:
        files = exported(remote, tmp_path / "from bigquery")
    assert scans == ([], [])
    assert files == exported(local, tmp_path / "from duckdb")
    assert sum(data.count(b"<edge ") for data in files.values()) > 40
    assert remote.acts() == local.acts()
    for rows in ("select * from threads order by artifact_key", "select * from thread_labels order by 1, label"):
        assert remote.listing("sql", rows) == local.listing("sql", rows) != []
    options = ("--nodes=both", "--every=day", "--cumulative", "--by-context", "--min-waves=2", "--combine")
    assert exported(remote, tmp_path / "two modes", *options) == exported(local, tmp_path / "two modes too", *options)
    for listing in ("series", "events"):
        assert remote.listing(listing) == local.listing(listing)
    assert "read-only" in remote("sql", "delete from archive_extract where true", ok=False).stderr


def test_only_the_days_that_need_it_are_read_again(emulator, archive, dbt, tmp_path, request):
    def days_read(*arguments, **more):
        asked = {"repositories": [RENAMED, RARE], "from_": 2020, "to": 2021} | more
        with emulator.watching() as (read, _):
            dbt("run", "--select=archive_extract", *arguments, env={"GHNET_BIGQUERY_DATASET": "again"}, **asked)
        return read

    assert days_read(repositories=[RENAMED, SECOND]) == DAYS
    # A correction that leaves the number of rows as it was.
    corrected = shutil.copytree(archive, tmp_path / "corrected")
    hour = corrected / "2021-01-03-0.json.gz"
    write_events(hour, *records_in(hour)[:-1], comment("corrected", "2021-01-03T00:30:00Z"))
    request.addfinalizer(lambda: emulator.publish(archive.glob("2021-01-03-*")))
    emulator.publish(corrected.glob("2021-01-03-*"))
    assert days_read("--full-refresh") == ["201230", "210103"]
    rare = f"select actor_login from again.archive_extract where repository_name = '{RARE}' order by 1"
    assert emulator.query(rare) == [("corrected",), ("rare",)]

    # A longer list of paths costs no scan.
    emulator.query("update again.archive_extract set paths_version = 'a hash' where row_kind = 'day'")
    assert days_read() == []

    kept = emulator.query("select count(*) from again.archive_extract")
    assert days_read(rescan=True, from_="2021-01-02", to="2021-01-02") == ["210102"]
    assert emulator.query("select count(*) from again.archive_extract") == kept
    assert kinds_of_statement(emulator) >= {"create", "merge"}


def test_ghnet_prices_the_job_stops_over_budget_and_resumes_after_a_quota_error(emulator, archive, tmp_path):
    study = study_on(emulator, tmp_path, "priced")
    load = ("load", "--repo", SECOND, "--from=2020-12-28", "--to=2021-01-03")
    (tmp_path / "ghnet.toml").write_text("[bigquery]\nbudget_gib = 6")
    with emulator.watching() as scans:
        said = study(*load, ok=False).stderr
    assert scans == ([], [])
    assert "no table for 1 day: 2020-12-28" in said
    assert "6 days scans at most 6.12 GiB (6,571,299,962 bytes): $0.04" in said
    assert "over the budget of 6.00 GiB" in said
    assert SECOND not in (tmp_path / "ghnet.toml").read_text()

    (tmp_path / "ghnet.toml").write_text("[bigquery]\nbudget_gib = 7")
    emulator.refusal = ("stored.day in (date '2021-01-01'", "Quota exceeded: Your usage exceeded quota for queries")
    with emulator.watching() as (read, _):
        said = study(*load, ok=False).stderr
        assert "Quota exceeded" in said
        assert "it continues from here" in said
        emulator.refusal = None
        assert "Skipping 3 days already read" in study(*load).stderr
    assert read == DAYS
    assert all(0 < int(job["maximumBytesBilled"]) <= 7 * 2**30 for job in emulator.jobs if "priced" in str(job))


def test_a_rename_found_later_reads_the_earlier_days_that_hold_the_repository(emulator, archive, dbt):
    asked = {"repositories": RENAMED, "from_": 2020, "env": {"GHNET_BIGQUERY_DATASET": "renamed"}}
    count = "select count(*) from renamed.archive_extract where row_kind = 'event'"
    dbt("run", "--select=archive_extract", to=2020, **asked)
    assert emulator.query(count) == [(0,)]
    dbt("run", "--select=archive_extract", to=2021, **asked)
    events = [record for file in archive.iterdir() for record in records_in(file)]
    assert emulator.query(count) == [(sum(e.get("repo", e.get("repository"))["id"] == 5000 for e in events),)]


def test_local_files_land_by_load_jobs_and_a_changed_one_is_replaced(emulator, tmp_path):
    study = study_on(emulator, tmp_path / "workspace", "files")
    assert "local.files does not exist" in study("export", ok=False).stderr
    events = shutil.copytree(CASES / "events", tmp_path / "events")
    write_events(events / "2021-03-04-9.json.gz", comment("replaced"))
    study("load", events)
    shutil.copy(CASES / "events" / "2021-03-04-9.json.gz", events)
    study("load", events)
    assert study.acts() == count_acts(read_csv((CASES / "expected.csv").read_text()))
    assert not [table for table in emulator.client.list_tables("local.files") if table.table_id.startswith("incoming")]


def test_a_changed_extract_replaces_only_its_own_time_and_can_be_forgotten(emulator, tmp_path):
    study, file = study_on(emulator, tmp_path / "workspace", "extracts"), tmp_path / "export.json"
    study("load", write_events(file, comment("jan", "2019-01-05T00:00:00Z"), comment("old", "2019-02-05T00:00:00Z")))
    study("load", write_events(file, comment("new", "2019-02-05T00:00:00Z")))
    assert sorted(emulator.query("select actor.login from extracts.landing_events")) == [("jan",), ("new",)]
    assert emulator.query("select events_kept from extracts.landing_receipts") == [(1,), (1,)]
    study("forget", file)
    assert emulator.query("select count(*) from extracts.landing_events") == [(0,)]
    assert kinds_of_statement(emulator) >= {"select", "insert", "update", "delete", "begin"}


def test_any_order_of_loads_and_builds_stages_what_one_clean_build_does(emulator, dbt, tmp_path):
    """Every other model is built whole from these."""

    def staged_by(*options):
        dbt("run", "--select=+stg_gharchive__events", *options, env={"GHNET_BIGQUERY_DATASET": "orders"})
        return sorted(emulator.query("select * from orders.stg_gharchive__events"), key=repr)

    study = study_on(emulator, tmp_path / "workspace", "orders")
    staged = [staged_by() for _ in changes(study, tmp_path, 5, 3)]
    assert sum("delete from" in job["query"] and "hour_version" in job["query"] for job in emulator.jobs) == 6
    assert emulator.query("select count(*) > 0 from orders.stg_gharchive__plain_events") == [(True,)]
    assert staged[-2] != staged[-1] == staged_by("--full-refresh")


def test_the_api_lands_here_too(emulator, tmp_path):
    with standing_in(app()) as github:
        github.now = "Sun, 10 Feb 2019 05:30:00 GMT"
        remote = study_on(emulator, tmp_path / "remote", "synced", TZ="Asia/Tokyo", **github.env)
        local = CommandLine(tmp_path / "local", **github.env)
        for study in (remote, local):
            study("run", "acme/app", "--source=api", "--out", study.root / "out")
        remote("sync")
        neighbourhood(github)
        for study in (remote, local):
            study("crawl", "al", "--commits-only")
    for job in ("influence", "communities"):
        assert remote.listing(job) == local.listing(job)
    first, second = ({f.name: f.read_bytes() for f in study.root.glob("out/*/*")} for study in (remote, local))
    assert first == second
    assert b"commit_comment" in first["events.csv"]
    assert emulator.query("select created_at from synced.landing_github_syncs") == [(datetime(2019, 1, 1, tzinfo=UTC),)]


def test_a_git_history_lands_here_as_in_duckdb_and_grows(emulator, tmp_path):
    history = History(tmp_path / "app.git").commit("a", {"new\nline": "x"}, author=noreply("al", 7), at="9999-12-31")
    here, local = study_on(emulator, tmp_path / "study", "history"), CommandLine(tmp_path / "study")
    here("history", "acme/app", "--path", history.write().path)
    history.commit("b", {}, renames={"new\nline": "moved"}, at=10**15).write()
    said = here("history").stderr
    assert "2 commits (1 new) and 2 changes" in said
    assert local("history", "acme/app", "--path", history.path).stderr == said.replace("1 new", "2 new")
    for asked in ("sha, path, old_path, file_id from {}changes", "sha, position, address_key from {}commits"):
        found = emulator.query(f"select {asked.format('history.landing_history_')}")
        assert sorted(found) == sorted(local.peek(f"select {asked.format('landing_history_')}"))


def test_the_explorer_reads_here_and_its_queries_are_capped(emulator, tmp_path):
    with standing_in(app()) as github:
        study = study_on(emulator, tmp_path, "explored", **github.env)
        study("sync", "acme/app")
    with exploring(tmp_path, **study.env) as url:
        page = post(url, "view", view="time", name="acme/app")["page"]
        assert sorted(tie[2] for tie in page["picture"]["ties"]) == [2, 3]
        assert post(url, "view", view="query", sql=page["sql"])["page"]["picture"]["ties"] == page["picture"]["ties"]
        assert "10737418240" in [job.get("maximumBytesBilled") for job in emulator.jobs if job["query"] == page["sql"]]
        assert "one SELECT" in post(url, "view", view="query", sql="delete from people where true")["error"]
        emulator.client.create_dataset("elsewhere", exists_ok=True)
        emulator.query("create or replace table elsewhere.secrets as select 1 as n")
        many = " union all ".join(
            f"select 1 as n from {name}" for name in list(landing_tables())[:25] for name in (name, f"explored.{name}")
        )
        for sql, message in (
            ("select * from elsewhere.secrets", "read only local.explored"),
            ("select n from people cross join `local.elsewhere.secrets`", "read only local.explored"),
            (f"select * from ({many} union all select n from elsewhere.secrets)", "fewer than 50 tables"),
        ):
            assert message in post(url, "view", view="query", sql=sql)["error"]
        assert not [job for job in emulator.jobs if "secrets" in job["query"]]
        assert post(url, "view", view="query", sql="select 1 from `local.explored.people`")["page"]["table"]["rows"]
        # The proxy prices a statement by the days that it names.
        costly = f"select 'payload where _table_suffix in ({' 210101' * 11})'"
        assert "more than 10 GiB" in post(url, "view", view="query", sql=costly)["error"]


def test_a_cohort_is_ranked_in_a_dataset_that_does_not_stay(emulator, archive, tmp_path):
    study = study_on(emulator, tmp_path / "workspace", "cohort")
    period = ("--from=2020-12-29", "--to=2020-12-29")
    waves = study.listing("run", "--top=1", "--at=2021-01-03", *period, "--allow-gaps", "--out", tmp_path / "out")
    forks = Counter(
        record.get("repo", record.get("repository"))["id"]
        for file in archive.iterdir()
        for record in records_in(file)
        if record["type"] == "ForkEvent"
    )
    [(most, count)] = emulator.query("select repository_id, forks_total from cohort.landing_cohorts where place = 1")
    assert forks[most] == count == max(forks.values())
    assert emulator.query("select repository_id from cohort.repositories") == [(most,)]
    assert [wave["coverage"] for wave in waves] == ["100%"]
    assert not [dataset for dataset in emulator.client.list_datasets() if "ranking" in dataset.dataset_id]
    # ZetaSQL checks the ranking's queries against this dataset, in which `run` built less than they read.
    study("status")


def test_the_live_comparison_script_agrees_here(emulator, archive):
    with serving(archive) as (url, _):
        env = emulator.env | {"GHNET_ARCHIVE_URL": url}
        done = command(sys.executable, ROOT / "scripts" / "compare_bigquery.py", SECOND, "2021-01-01", env=env)
    assert re.search(r"agree on all [1-9]\d+ acts", done.stdout)


def statements_in(sql):
    return list(filter(str.strip, re.split(r";\s*$", re.sub(r"/\* \{.*?\} \*/", "", sql), flags=re.MULTILINE)))


def kinds_of_statement(emulator):
    return {statement.split()[0].lower() for job in emulator.jobs for statement in statements_in(job["query"])}


def assert_zetasql_accepts(emulator):
    def spelled(field):
        if field.fields:
            return f"struct<{', '.join(f'{inner.name} {spelled(inner)}' for inner in field.fields)}>"
        return {"INTEGER": "int64", "BOOLEAN": "bool", "FLOAT": "double"}.get(field.field_type, field.field_type)

    zeta = Zeta()
    zeta.create_table("20*", {**COLUMNS, "_table_suffix": "string"})
    datasets = {found for job in emulator.jobs for found in re.findall(r"local`?\.`?(\w+)", str(job))}
    datasets |= {job["defaultDataset"]["datasetId"] for job in emulator.jobs if "defaultDataset" in job}
    tables = [f"local.{d.dataset_id}" for d in emulator.client.list_datasets() if d.dataset_id in datasets]
    tables = [f"{dataset}.{table.table_id}" for dataset in tables for table in emulator.client.list_tables(dataset)]
    for name in [*tables, *[LISTING] * emulator.has_published]:
        zeta.create_table(name.split(".")[2], {f.name: spelled(f) for f in emulator.client.get_table(name).schema})
    for name in ("stg_gharchive__plain_events__hours", "stg_gharchive__detailed_events__hours"):
        zeta.create_table(name, {"hour_number": "int64", "hour_version": "int64", "is_due": "bool"})
    for sql, parameters in {job["query"]: job.get("queryParameters", []) for job in emulator.jobs}.items():
        for table, staged in re.findall(r"insert into `\S+\.(\w+)` .*? from `\S+\.(incoming_\w+)`", sql):
            zeta.columns[staged] = {**zeta.columns[table], "is_drop": type_named("bool")}
        for statement in statements_in(sql):
            try:
                zeta.analyze(statement, {p["name"]: parameter_type(p["parameterType"]) for p in parameters})
            except ServerError as error:
                pytest.fail(f"{error}\n{statement}")


LISTING = "githubarchive.day.__TABLES__"


def parameter_type(given):
    found = type_named(given["type"])
    if "arrayType" in given:
        found.array_type.element_type.CopyFrom(type_named(given["arrayType"]["type"]))
    return found
