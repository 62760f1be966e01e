"""Every model, data test and query, executed by ZetaSQL and compared with DuckDB."""

import csv
import json
import re
import zipfile
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

import duckdb
import pytest
from zetasql.core.exceptions import ServerError

from ghnet.collect.bundles.choosing import holding_of
from ghnet.collect.bundles.tables import bundled_tables, save_tables
from ghnet.network.repositories import find_repositories
from ghnet.study.listings.ranking import fix_ranking, rank
from ghnet.warehouse.base import Change
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.warehouse.queries import read_query
from ghnet.workspace.folder import Workspace
from ghnet.workspace.project import landing_tables, read_yaml
from tests.backups import python_backup
from tests.bigquery.every_query import RANKED_ON, ask_about_events, ask_everything
from tests.bigquery.public_rows import COLUMNS, public_row, records_in, suffix_of
from tests.bigquery.zeta import Zeta, type_named
from tests.clickhouse.rows import commented, opened, row_of
from tests.clickhouse.rows import row as table_row
from tests.clickhouse.standin import running_engine, serving_table
from tests.github.invented import app, neighbourhood, user
from tests.github.standin import standing_in
from tests.histories import History, noreply, text
from tests.libraries.traps import write_traps
from tests.manual import examples
from tests.mentions.invented import scan_invented
from tests.mentions.standins import serving_papers
from tests.support import CASES, ROOT, CommandLine, comment, lines, real_data, write_events

# Most eras have two files and about ten types, which makes 200 rows. ZetaSQL's joins are quadratic.
ROWS_PER_FILE_AND_TYPE = {"IssueCommentEvent": 25, "IssuesEvent": 15, "PullRequestEvent": 15}
READ_AS = {"int64": int, "float64": float, "string": str}
# These marts list the inputs themselves.
ABOUT_FILES = {"archive_files", "loaded_files", "loaded_spans", "load_totals"}
# These are empty after an unfiltered load of archive hours, so they are compared in a workspace of their own.
ABOUT_FILTERS_AND_EXTRACTS = {"coverage_extracts", "searched_terms"}
# These have a row for each repository and wave, which is more than ZetaSQL has time and memory for.
OF_EVERY_WAVE = {"wave_actors", "wave_file_pairs", "wave_gaps", "wave_measures", "wave_silent_pairs", "wave_turnover"}
OF_EVERY_WAVE |= {"role_moves", "thread_months", "wave_first_authors", "wave_organisations"}
# So they are built for a few repositories: the busiest with each kind of coverage, and then the next.
BUSIEST = """repository_key in (
    select repository_key from repositories
    left join (select repository_key as its_key, count(*) as acts from interactions group by 1) as counted
        on repositories.repository_key = counted.its_key
    order by
        history_key is null,
        row_number() over (partition by coverage_key order by coalesce(counted.acts, 0) desc, repository_key),
        coalesce(counted.acts, 0) desc,
        repository_key
    limit 7
)"""
# The real rows are the archive's. What rests on another source, or on no rows at all, is checked once.
on_the_cases = pytest.mark.parametrize("loaded", ["cases"], indirect=True)
on_real_rows = pytest.mark.parametrize(
    "loaded", [pytest.param("real rows", marks=pytest.mark.real_data)], indirect=True
)
AT = "2019-02-01T00:00:00Z"
# What a failed download or clone, and an interrupted crawl or code search, leave, with each table's key first.
UNFINISHED_WORK = {
    "landing_failures": {"file_key": 1, "file_name": "2019-01-01-2.json.gz", "is_missing": True, "reason": "404"},
    "landing_github_crawls": {"user_id": 7, "login": "halted", "hops": 1, "started_at": AT, "is_finished": False},
    "landing_github_visits": {
        "visit_key": "begun",
        "list_name": "contributors",
        "subject_id": 1,
        "subject": "acme/app",
        "outcome": "begun",
        "visited_at": AT,
    },
    "landing_github_omissions": {"omission_key": "a", "repository_id": 1, "thing": "its forks", "reason": "502"},
    "landing_history_readings": {"name_key": "acme/gone", "name": "acme/gone", "outcome": "gone"},
    "landing_code_slices": {"slice_key": "a", "library": "morphia", "words": "dev.morphia", "state": "waiting"},
    "landing_code_hits": {"hit_key": "a", "library": "morphia", "repository_id": 1, "repository": "acme/app"},
}


def build(nodes, landed, public):
    """As `dbt build`, from rows for the landing tables and the public ones."""
    zeta = Zeta()
    zeta.put("20*", {**COLUMNS, "_table_suffix": "string"}, public)
    for name, table in landing_tables().items():
        zeta.put(name, table.types, landed.get(name, []))
    for node in nodes:
        try:
            run_node(zeta, node, {row["_table_suffix"] for row in public}, keeps_all="landing_terms" not in landed)
        except ServerError as error:
            pytest.fail(f"{node['unique_id']}: {error}")
    return zeta


def needed_for(nodes, names):
    """These models and all that they read, with the data tests that need no more."""
    wanted = set()
    for node in reversed(nodes):
        if node["name"] in names or node["unique_id"] in wanted:
            wanted |= {node["unique_id"], *node["depends_on"].get("nodes", [])}
    tests = {n["unique_id"] for n in nodes if n["resource_type"] == "test" and wanted >= {*n["depends_on"]["nodes"]}}
    return [node for node in nodes if node["unique_id"] in wanted | tests]


def run_node(zeta, node, suffixes, keeps_all):
    if node["resource_type"] == "seed":
        types = node["config"]["column_types"]
        with (ROOT / node["original_file_path"]).open() as file:
            rows = [{n: READ_AS[types[n]](v) for n, v in row.items()} for row in csv.DictReader(file)]
        zeta.put(node["name"], types, rows)
    elif node["resource_type"] == "test":
        assert not list(zeta.query(node["compiled_code"])), node["name"]
    elif node["name"] == "archive_extract":
        # A run asks only for the days that have a table. The last day stays, to end the list.
        day = r"struct\(\s*'(\d{6})' as suffix[^)]*\),"
        sql = re.sub(day, lambda found: found[0] * (found[1] in suffixes), node["compiled_code"])
        zeta.materialize(node["name"], sql.replace("true as keeps_all", f"{keeps_all} as keeps_all"))
    elif node["name"] in OF_EVERY_WAVE:
        few = f"(select * from networks where {BUSIEST})"
        zeta.materialize(node["name"], node["compiled_code"].replace("`local`.`ghnet`.`networks`", few))
    else:
        zeta.materialize(node["name"], node["compiled_code"])


@pytest.fixture(scope="module", params=["cases", pytest.param("real rows", marks=pytest.mark.real_data)])
def loaded(request, tmp_path_factory):
    """A built DuckDB workspace, and its events as rows of the public tables."""
    folder = tmp_path_factory.mktemp("loaded")
    study = CommandLine(folder / "workspace")
    public = (with_every_source if request.param == "cases" else with_real_hours)(study, folder)
    with DuckDBWarehouse(Workspace(study.root)).reading() as connection:
        yield connection, public


def with_real_hours(study, folder):
    hours = real_hours()
    for name, records in hours.items():
        write_events(folder / "events" / name, *records)
    study("load", folder / "events")
    as_downloaded(study, "%")
    study("build")
    return [public_row(r) | {"_table_suffix": suffix_of(name)} for name, found in hours.items() for r in found]


def with_every_source(study, folder):
    study("load", CASES / "events")
    add_a_synced_repository(study, folder)
    add_histories(study, folder)
    add_rows_of_clickhouse(study, folder)
    sql = "select file_name, landing_events from landing_events join landing_receipts using (file_key)"
    public = [row | {"_table_suffix": suffix_of(name)} for name, row in study.peek(sql)]
    study("libraries", "mine", *(history.path for history in write_traps(folder).values()))
    scan_invented(study, folder)
    with serving_papers() as services:
        services.gitlab = ["lab/team/tools", "lab/apps"]
        CommandLine(study.root, **services.env)("mentions", "check", "--host=gitlab")
    warehouse = DuckDBWarehouse(Workspace(study.root))
    with warehouse.workspace.writing(), warehouse.writing() as connection:
        connection.apply([Change(table, next(iter(row)), rows=[row]) for table, row in UNFINISHED_WORK.items()])
    as_read_by_the_first_release(study, "2018-12-31-23.json")
    as_downloaded(study, "%")
    study("build", "--full-refresh")
    study("influence", "--betweenness")
    study("communities")
    with warehouse.workspace.writing(), warehouse.writing() as connection:
        fix_ranking(connection, rank(connection, RANKED_ON, 20), 20)
    return public


def as_downloaded(study, pattern):
    """A small local file is an extract, whereas a download is the archive's own hour, as a public table's is."""
    with duckdb.connect(study.root / "ghnet.duckdb") as database:
        database.execute("update landing_receipts set location = file_name where file_name like ?", [pattern])


def as_read_by_the_first_release(study, file_name):
    with duckdb.connect(study.root / "ghnet.duckdb") as database:
        database.execute("update landing_receipts set paths_version = 'a hash' where file_name = ?", [file_name])


def add_a_synced_repository(study, folder):
    """The archive has one of its comments, a little late, a bot's comment, and one on a thread that the API lacks."""
    late, stray = comment("bea", "2019-01-01T00:30:02Z"), comment("cy")
    late["payload"]["comment"]["id"], stray["payload"]["issue"] = 11, {"number": 9}
    stray["payload"]["issue"] |= {"assignees": [user("al"), user("dee")], "assignee": user("al")}
    # A later payload takes one thread's label away, and says nothing of the other's.
    labelled = [comment(f"l{n}", f"2019-01-01T00:4{n}:00Z") for n in range(4)]
    for event, number, labels in zip(labelled, (7, 7, 8, 8), (["a"], [], ['"b" \u00e9', "c"], None), strict=True):
        event["payload"]["issue"] |= {"number": number, "labels": labels and [{"name": name} for name in labels]}
    # With this, one pair has a tie in two years.
    earlier = write_events(folder / "2018-12-31-23.json", comment("bea", "2018-12-31T23:30:00Z"))
    # And with this, two repositories share a person.
    others = comment("deploy-bot"), comment("cy", repo=(77, "acme/site"))
    others += (comment("rel") | {"type": "ReleaseEvent", "payload": {"release": {"tag_name": "v1"}}},)
    study("load", earlier, write_events(folder / "2019-01-01-0.json", late, stray, *others, *labelled))
    with standing_in(replace(app(), languages={"Python": 400})) as github:
        github.now = "Sun, 10 Feb 2019 05:30:00 GMT"
        fetching = CommandLine(study.root, **github.env)
        fetching("sync", "acme/app")
        neighbourhood(github)
        github.repositories.append(replace(app(2, "acme/part"), has_issues=False))
        fetching("sync", "acme/part", "--from=2019-01-03", "--to=2019-01-04")
        fetching("enrich", "acme/app", "--graph")
        fetching("crawl", "al", "--hops=2")
    study("load", python_backup(folder / "backup", app(3, "acme/saved")))
    # Loaded last, so that its thread still waits for a lookup.
    unknown = comment("eve", "2019-01-01T01:30:00Z")
    unknown["payload"]["issue"] = {"number": 10}
    damaged = write_events(folder / "2019-01-01-1.json", unknown)
    damaged.write_bytes(damaged.read_bytes() + b'{"id":"9","type":"IssueCommentEvent","actor":{"id"\n')
    study("load", damaged)


def add_rows_of_clickhouse(study, folder):
    """`acme/table` has a former name and a review with an inline comment. `acme/app` has copies of known events."""
    name, day = "acme/table", "2019-01-01 {}".format
    inline = {"kind": "PullRequestReviewComment", "original_commit_id": "a" * 40, "labels": ["bug"]}
    rows = [
        opened(1, "al", "2018-12-01 10:00", "al/table", kind="PullRequest"),
        commented(1, "fay", day("00:05"), "al/table"),
        commented(1, "gus", day("02:10"), name, **inline),
        table_row("PullRequestReview", "gus", day("02:11"), name, number=1, review_state="commented"),
        row_of(comment("deploy-bot")),
        table_row("PullRequestReview", "cy", "2019-01-04 00:30:01", number=2, review_state="approved"),
        commented(1, "forker", "2019-01-04 00:30:02", "al/table"),
    ]
    (folder / "clickhouse").mkdir()
    with running_engine(folder / "clickhouse") as engine, serving_table(engine, engine.table_with(rows)) as playground:
        reading, period = CommandLine(study.root, **playground.env), ("--from=2019-01", "--to=2019-01")
        reading("load", "--source=clickhouse", f"--repo={name}", "--formerly=al/table", *period)


def add_histories(study, folder):
    """`zed` shares a file with `al` and no thread. `acme/code` has only a shallow history."""
    history, day = History(folder / "app.git"), "2019-01-{:02}".format
    authors = [noreply(login, user(login)["id"]) for login in ("al", "bea", "zed")] + [
        noreply("cy"),
        "X <x@example.org>",
    ]
    for number, author in enumerate([*authors, "Y <y@example.org>", "Z <z@harbour.co.uk>"], 1):
        files = dict.fromkeys(["a_b.c", "yarn.lock", f"doc/{number}%.md"], text("a", str(number)))
        history.commit(str(number), files, author=author, at=day(number))
    history.commit("renamed", {}, renames={"a_b.c": "b.c"}, author=authors[0], at=day(20))
    lines = "Tidy (#7)\n\nCo-authored-by: Wil Ode <w@example.org>\nCo-authored-by: Claude <noreply@anthropic.com>"
    for name in "squashed", "picked":
        history.commit(name, {"b.c": name}, author="Wil Ode <none@none>", at=day(20), message=lines)
    for number in 20, 21:
        history.commit(f"head {number}", {"c.c": str(number)}, author="Vi Ny <v@lab.harbour.co.uk>", at=day(number))
        merge = f"Merge pull request #{number} from viny/topic"
        history.commit(merge, {}, "picked", f"head {number}", author=authors[0], at=day(number), message=merge)
    history.commit("undated", {"b.c": ""}, at=1, committed_at=day(21)).write()
    for tag, name in ("v1", "1"), ("v2", "renamed"):
        history.git("tag", tag, history.shas[name])
    study("history", "acme/app", "--lines", "--path", history.clone(folder / "clone"))
    study("history", "acme/fork", "--path", history.path)
    history.commit("its own", {"d.c": ""}, author=authors[0], at=day(22)).write()
    study("history", "acme/code", "--path", history.clone(folder / "shallow", "--depth=5"))
    # Otherwise the histories would cover every day until today.
    with duckdb.connect(study.root / "ghnet.duckdb") as database:
        database.execute("update landing_history_fetches set fetched_at = timestamp '2019-03-10 05:00:00'")
    by_hand = '[identities]\n"y@example.org" = "x@example.org"\n"z@harbour.co.uk" = "bea"\n"un@used" = ""\n'
    settings = study.root / "ghnet.toml"
    (study.root / "people.csv").write_text("login,to,organisation\nal,2019-01-20,Harbour\nWil Ode,,independent\n")
    settings.write_text(
        settings.read_text()
        .replace("# attributes =", "attributes =")
        .replace("add = []", 'add = ["l0"]')
        .replace("[identities]\n", by_hand)
        .replace("[paths]", "[paths]\nnone = []")
        .replace("[origins]", '[origins]\n"acme/fork" = "acme/app"')
    )


def real_hours():
    """Of each era, the repositories with the most thread events, whole, and some of every other kind of event."""
    data, hours = real_data(), defaultdict(list)
    files = [*sorted((data / "bigquery-rows").iterdir()), min((data / "events" / "2016").iterdir())]
    for file in [*files, *sorted((data / "events" / "stubs").iterdir())[-1:]]:
        # Replacing e-mail addresses broke the JSON of a few payloads.
        pairs = [
            (r, public_row(r))
            for r in records_in(file)
            if "@example.org" not in str(r["payload"]) or "Push" in r["type"]
        ]
        threads = Counter(str(row["repo"]) for _, row in pairs if re.match("Issue|Pull|Commit", row["type"]))
        pairs.sort(key=lambda pair: -min(threads[str(pair[1]["repo"])], 12))
        per_type = Counter()
        for record, row in pairs:
            per_type[row["type"]] += 1
            if per_type[row["type"]] <= ROWS_PER_FILE_AND_TYPE.get(row["type"], 4):
                at = row["created_at"].replace(tzinfo=ZoneInfo("UTC"))
                named = at.astimezone(ZoneInfo("America/Los_Angeles")) if 2012 < at.year < 2015 else at
                hours[f"{named:%Y-%m-%d}-{named.hour}.json"].append(record)
    return hours


@pytest.fixture(scope="module")
def from_files(nodes, loaded):
    return build(nodes, {name: loaded[0].query(f"select * from {name}").dicts() for name in landing_tables()}, [])


@pytest.fixture(scope="module")
def from_public_tables(nodes, loaded):
    [of_files] = (s["tables"] for s in read_yaml("models/_landing.yml")["sources"] if s["name"] == "gharchive")
    fetched = landing_tables().keys() - {table.get("identifier") for table in of_files}
    return build(nodes, {name: loaded[0].query(f"select * from {name}").dicts() for name in fetched}, loaded[1])


def marts(nodes, local):
    """All of them, or where only the archive is loaded those that it fills."""
    names = {node["name"] for node in nodes if node["resource_type"] == "model" and node["fqn"][1] == "marts"}
    if list(local.query("select 1 from landing_github_syncs")):
        return names
    filled = {name for name in names if list(local.query(f"select 1 from {name} limit 1"))}
    assert filled > {"interactions", "threads", "people", "repository_months", "wave_measures", "contributions"}
    return filled


def assert_same(zeta, local, mart):
    where = f"where {BUSIEST}" if mart in OF_EVERY_WAVE else ""
    ours, theirs = zeta.rows(mart), local.query(f"select * from {mart} {where}")
    assert ours.columns == theirs.columns
    only_ours, only_theirs = Counter(ours), Counter(theirs)
    assert only_theirs, f"{mart} is empty, so comparing it shows nothing"
    only_ours, only_theirs = only_ours - only_theirs, only_theirs - only_ours
    assert sorted(map(str, only_ours))[:3] == sorted(map(str, only_theirs))[:3] == [], mart


def test_each_mart_equals_duckdbs_row_for_row(nodes, loaded, from_files):
    assert len(list(from_files.rows("daily_ties"))) > 20
    for mart in marts(nodes, loaded[0]) - ABOUT_FILTERS_AND_EXTRACTS:
        assert_same(from_files, loaded[0], mart)


@on_the_cases
def test_each_contract_gives_the_columns_and_types_that_bigquery_would(nodes, from_files):
    contracted = [node for node in nodes if node["resource_type"] == "model" and node["contract"]["enforced"]]
    assert len(contracted) > 30
    for node in contracted:
        promised = [(name, type_named(column["data_type"])) for name, column in node["columns"].items()]
        assert list(from_files.columns[node["name"]].items()) == promised, node["name"]


def test_extracts_and_joined_hours_give_duckdbs_coverage(nodes, study, tmp_path):
    bare = comment("cy", "2019-01-03T07:00:00Z", (None, "acme/lib"))
    extract = comment("al"), comment("bea", "2019-01-02T03:00:00Z"), bare
    pushes = (comment("dee", "2019-01-02T09:00:00Z", (n % 20, f"else/r{n % 20}")) for n in range(50))
    joined = [push | {"type": "PushEvent", "id": str(n)} for n, push in enumerate(pushes)]
    study("load", write_events(tmp_path / "a.json", *extract), write_events(tmp_path / "b.json", *joined))
    study("load", write_events(tmp_path / "c.json", comment("eve", "2019-01-02T01:00:00Z")), "--repo=acme/app")
    # The first file's comment is held again in a fuller copy.
    as_read_by_the_first_release(study, "a.json")
    fuller = comment("al")
    fuller["payload"]["issue"]["labels"] = [{"name": "bug"}]
    study("load", write_events(tmp_path / "d.json", fuller))
    # These go by the time of observation, and the last of them waits for a later one.
    for hour in 5, 6, 7:
        made = (comment(f"o{hour}{late}", f"2026-09-09T0{hour - late}:30:00Z") for late in (0, 1))
        study("load", write_events(tmp_path / f"2026-09-09-{hour}.json", *made))
    as_downloaded(study, "2026-%")
    # Filtered hours in a zip, and a file that has lost an event.
    with zipfile.ZipFile(tmp_path / "hours.zip", "w") as hours:
        for month in "01", "03":
            made = (comment(f"z{month}{n}", f"2019-{month}-05T00:30:00Z", (3, "acme/zip")) for n in range(20))
            hours.writestr(f"2019-{month}-05-0.json", lines(*made))
    study("load", tmp_path / "hours.zip", "--repo=acme/zip")
    for login in "lost", "found":
        study("load", changed := write_events(tmp_path / "e.json", comment(login, "2019-01-02T02:00:00Z")))
    study("status")
    assert study.peek("select distinct usable_hours from coverage where year(day) = 2026") == [(2,)]
    assert study.peek("select max(assumed_hours), max(thin_hours) from coverage") == [(24, 1)]
    with DuckDBWarehouse(Workspace(study.root)).reading() as local:
        landed = {name: local.query(f"select * from {name}").dicts() for name in landing_tables()}
        compared = {"coverage", "coverage_runs", "repositories", "repository_months", "thread_labels"}
        compared |= ABOUT_FILES | ABOUT_FILTERS_AND_EXTRACTS
        zeta = build(needed_for(nodes, compared), landed, [])
        for mart in compared:
            assert_same(zeta, local, mart)
        late = read_query("ghnet.collect.archive", "observed_late")
        assert [list(found.query(late, last_day=date(2026, 9, 9))) for found in (zeta, local)] == [[(3,)]] * 2
        remainders = read_query("ghnet.collect.archive", "remainders")
        ours, theirs = (list(found.query(remainders, locations=[str(changed)])) for found in (zeta, local))
        assert ours == theirs
        assert [events for _, events in ours] == [1]


def test_the_public_tables_give_the_same_marts_as_the_files(nodes, loaded, from_public_tables):
    for mart in marts(nodes, loaded[0]) - ABOUT_FILTERS_AND_EXTRACTS - ABOUT_FILES:
        assert_same(from_public_tables, loaded[0], mart)


@on_the_cases
def test_on_the_extract_an_empty_list_clears_labels_and_an_absent_one_does_not(from_public_tables):
    found = from_public_tables.query("select number, label from thread_labels where repository = 'acme/app'")
    assert sorted(found) == [(2, "bug"), (8, '"b" \u00e9'), (8, "c")]


def test_the_extract_keeps_the_same_paths_as_a_local_load(loaded, from_public_tables):
    def values(value, path=""):
        if isinstance(value, dict):
            return [found for name, item in value.items() for found in values(item, f"{path}.{name}")]
        if isinstance(value, list):
            return [found for item in value for found in values(item, path)]
        return [] if value is None else [(path, json.dumps(value, ensure_ascii=False).strip('"'))]

    def kept(connection):
        rows = connection.query("select payload, other from archive_events")
        return Counter(frozenset(values([json.loads(cell or "{}") for cell in row])) for row in rows)

    assert kept(from_public_tables) == kept(loaded[0])


def test_a_name_finds_its_events_in_every_era(nodes, loaded):
    counts = "select repository_name, count(*) from stg_gharchive__events where repository_name != '' group by 1"
    expected = Counter()
    for name, count in loaded[0].query(counts):
        expected[name.lower()] += count
    terms = [
        {"asked_name": name, "term": name, "generation": 1} for name in sorted(expected)[:: max(3, len(expected) // 25)]
    ]
    zeta = build([node for node in nodes if node["name"] == "archive_extract"], {"landing_terms": terms}, loaded[1])
    distinct = "select distinct * except (day) from archive_extract where row_kind = 'event'"
    found = Counter(row["repository_name"] for row in zeta.query(distinct).dicts())
    assert {term["term"]: found[term["term"]] for term in terms} == {t["term"]: expected[t["term"]] for t in terms}
    assert found.total() < expected.total() / 2


@on_real_rows
def test_real_events_give_the_same_export_and_listings_as_on_duckdb(loaded, from_files, tmp_path):
    answers = ask_about_events(from_files, tmp_path / "zeta")
    assert answers == ask_about_events(loaded[0], tmp_path / "duckdb")
    assert sum(data.count(b"<edge ") for name, data in answers.items() if name.endswith(".graphml")) > 20


@on_the_cases
def test_every_query_of_the_exporter_gives_rows_and_the_same_as_on_duckdb(
    loaded, from_files, from_public_tables, planner, tmp_path
):
    from_files.rows_given.clear()
    answers = ask_everything(from_files, tmp_path / "zeta")
    assert answers == ask_everything(loaded[0], tmp_path / "duckdb")
    assert [sql for sql, rows in from_files.rows_given.items() if not rows] == []

    # Only BigQuery has an extract. It must hold the names that the files do.
    names = {name for (name,) in loaded[0].query("select lower(repository_name) from stg_gharchive__events") if name}
    extracted = from_public_tables.query(read_query("ghnet.warehouse", "extracted_names"), names=[*names, "un/seen"])
    assert {name for (name,) in extracted} == names != set()
    assert not_reached(from_files.executed | from_public_tables.executed) == []
    assert planner.refusals([*from_files.rows_given, *from_public_tables.rows_given]) == {}


@on_the_cases
def test_what_was_scanned_goes_through_a_bundles_tables_into_duckdb(from_public_tables, study, tmp_path):
    [repository] = find_repositories(from_public_tables, ["moved/new-name"])
    files = save_tables(from_public_tables, holding_of(from_public_tables, [repository.key]), tmp_path)
    assert "archive_extract" in {file.stem for file in files}
    warehouse = DuckDBWarehouse(Workspace(study.root))
    with warehouse.workspace.writing(), warehouse.writing() as connection:
        for file in files:
            connection.land_parquet(file.stem, bundled_tables()[file.stem], file)
    study("build")
    acts = f"select occurred_at, source_key, target_key from interactions where repository_key = '{repository.key}'"
    days = "select day, usable_hours, thin_hours from coverage inner join repositories using (coverage_key)"
    for sql in acts, f"{days} where repository_key = '{repository.key}'":
        assert set(study.peek(sql)) == set(from_public_tables.query(sql)) != set()
    assert study.peek("select repository from repositories") == [("moved/new-name",)]


def not_reached(executed):
    """The query files that were neither run, nor included by one that was, by path or through a parameter."""
    package = ROOT / "exporter" / "ghnet"
    # ClickHouse runs the remote statements, the test of extracts runs the first two, and only DuckDB keeps a step.
    elsewhere = ("observed_late", "remainders", "step")
    files = (path for path in package.rglob("*.sql") if path.parent.name != "remote" and path.stem not in elsewhere)
    waiting = {path.relative_to(package): path.read_text() for path in files}
    reached = set(executed)
    while found := [
        path
        for path, sql in waiting.items()
        if {sql, path.stem, (name := path.with_suffix("").as_posix())} & reached
        or any(f"'{name}'" in other for other in reached)
    ]:
        reached.update(map(waiting.pop, found))
    # Statements that change a table are run by the emulator's tests, and analysed there.
    return [str(path) for path, sql in waiting.items() if not re.search(r"^(delete|update) ", sql, re.MULTILINE)]


@on_the_cases
def test_the_queries_for_analysts_are_valid_here(from_files, planner):
    queries = examples("sql", "tasks/query.md")
    assert len([from_files.user_query(sql, {}) for sql in queries]) == 7
    assert planner.refusals(queries) == {}


def test_only_the_extract_names_the_public_tables_and_by_literal_suffixes(nodes):
    [reader] = [node for node in nodes if "`githubarchive`" in node.get("compiled_code", "")]
    assert reader["name"] == "archive_extract"
    assert reader["compiled_code"].count("`githubarchive`.`day`.`20*`") == 1
    assert re.search(r"where _table_suffix in \('110101'(, '\d{6}')*, '261231'\)", reader["compiled_code"])


@pytest.mark.parametrize(
    "sql",
    [
        "select '1'::int",
        "select 7 // 2",
        "select try_cast('1' as bigint)",
        "select date_trunc('month', date '2020-01-15')",
        "select * exclude (a) from (select 1 as a, 2 as b)",
        "select count(*) filter (where a > 0) from (select 1 as a)",
        "select 1 as a, a + 1 as b",
        "select 1 union select 2",
        "select a from (select 1 as a) where a = '1'",
    ],
)
def test_sql_that_only_duckdb_accepts_is_rejected(sql):
    assert duckdb.sql(sql).fetchall()
    with pytest.raises(ServerError):
        Zeta().query(sql)
