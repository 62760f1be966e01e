import json

import pytest

from tests.support import CASES, count_acts, read_csv, rscript

EXPECTED = read_csv((CASES / "expected.csv").read_text())


@pytest.fixture(scope="module")
def cases(built_cases):
    return built_cases


def test_interactions_equal_the_expected_rows(cases):
    assert cases.acts() == count_acts(EXPECTED)


@pytest.mark.slow
@pytest.mark.parametrize("moved", ["moved/new-name", "https://github.com/Mov-Al/old-name.git"])
def test_a_filtered_load_gives_the_same_rows_under_any_name(study, moved):
    names = {row["repository"] for row in EXPECTED} - {"moved/new-name", "glued/app"}
    study("load", CASES / "events", *(f"--repo={name}" for name in [moved, *names]))
    assert study.acts() == count_acts(row for row in EXPECTED if row["repository"] != "glued/app")
    assert study.status("records lost") == {"2016-03-03-9.json.gz": "1"}
    assert "glued/app was never looked for" in study("export", "glued/app", ok=False).stderr


def test_status_and_the_manifest_count_the_cut_record(cases, tmp_path):
    assert cases.status("records lost") == {"2016-03-03-9.json.gz": "1"}
    assert cases.status("acts") == {"tie": "36", "bot": "4", "self": "1", "unknown_author": "3", "unknown_actor": "0"}
    cases("export", "cut-record/app", "--from=2016-03", "--to=2016-03", "--allow-gaps", "--out", tmp_path)
    manifest = json.loads((tmp_path / "cut-record_app" / "manifest.json").read_text())
    assert manifest["records_lost"] == {"2016-03-03-9.json.gz": 1}


def test_two_repositories_with_one_name_get_a_folder_each(cases, tmp_path):
    cases("export", "recreated/app", "--from=2019-01", "--to=2019-02", "--allow-gaps", "--out", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["recreated_app_60723586", "recreated_app_6119950"]


def test_bots_join_only_when_asked(cases, tmp_path):
    arguments = ("export", "bots/app", "--from=2025-06", "--to=2025-06", "--allow-gaps", "--out", tmp_path)
    assert [row["ties"] for row in cases.listing(*arguments)] == ["1"]
    assert [row["ties"] for row in cases.listing(*arguments, "--bots")] == ["5"]


def test_a_gap_is_refused_and_nothing_is_written(cases, tmp_path):
    done = cases("export", "bots/app", "--from=2025-06", "--to=2025-07", "--out", tmp_path / "out", ok=False)
    assert "2025-06 (0%), 2025-07 (0%)" in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_mistyped_repository_gets_a_suggestion(cases):
    assert (
        "never seen in the loaded events. Did you mean reviews/app" in cases("export", "reveiws/app", ok=False).stderr
    )


def test_fresh_marts_start_no_dbt_and_queries_change_nothing(cases):
    cases("status")
    assert "Building" not in cases("sql", "select count(*) from issue_edges").stderr
    assert "read-only" in cases("sql", "delete from landing_events", ok=False).stderr
    assert "nowhere" in cases("sql", "select * from nowhere", ok=False).stderr


@pytest.mark.slow
def test_the_workspaces_bot_list_rebuilds_the_marts(study):
    study("load", CASES / "events" / "2025-06-13-9.json.gz")
    study("build")
    (study.root / "ghnet.toml").write_text('[bots]\nadd = ["Mary-Talbot"]\nremove = ["coveralls"]')
    assert study.listing("sql", "select source_login from issue_edges") == [{"source_login": "coveralls"}]


def test_r_reads_odd_logins_as_text(cases, tmp_path):
    cases("export", "odd-logins/three.js", "--static", "--allow-gaps", "--out", tmp_path)
    [folder] = tmp_path.iterdir()
    script = "d <- commandArgs(TRUE); source(file.path(d, 'load.R')); writeLines(shQuote(read_export(d)$actors$login))"
    logins = {row[f"{end}_login"] for row in EXPECTED for end in ("source", "target") if "odd" in row["repository"]}
    assert set(rscript("-e", script, folder).split()) == {f"'{login}'" for login in logins} >= {"'NA'", "'007'"}


def test_a_series_is_null_where_nothing_is_loaded_and_counts_bots_on_request(cases):
    def members(*options):
        rows = cases.listing("series", "bots/app", "--from=2025-05", "--to=2025-07", *options)
        return [(row["members"], row["members_total"], row["coverage"]) for row in rows]

    assert members() == [("", "", "0.0"), ("1", "1", "0.0014"), ("", "", "0.0")]
    assert members("--bots")[1] == ("5", "5", "0.0014")
