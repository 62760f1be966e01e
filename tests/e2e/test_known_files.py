"""Files that change, move, are copied or are forgotten."""

import shutil

import duckdb
import pytest

from tests.support import comment, write_events

LIB = (2, "acme/lib")


def on(login, day, repo=(1, "acme/app")):
    return comment(login, f"2019-{day}T00:30:00Z", repo)


def hours(folder, *logins):
    """One hour for each login."""
    for hour, login in enumerate(logins):
        write_events(folder / f"2019-01-01-{hour}.json", comment(login, f"2019-01-01T{hour:02}:30:00Z"))
    return folder


def receipts(study):
    """Their number, once each is seen to count just the events that are landed."""
    landed = "select count(*) from landing_events where file_key = receipts.file_key"
    rows = study.peek(f"select events_kept, ({landed}) from landing_receipts as receipts")
    assert [kept for kept, _ in rows] == [count for _, count in rows]
    assert sum(count for _, count in rows) == len(study.landed())
    return len(rows)


def test_a_changed_file_replaces_only_the_time_and_the_repositories_that_it_covers(study, tmp_path):
    file = write_events(tmp_path / "export.json", on("jan1", "01-01"), on("jan2", "01-15"), on("jan3", "01-31"))
    study("load", file)
    write_events(file, on("feb1", "02-01"), on("feb2", "02-28"))
    assert "Kept 3 events" in study("load", file).stderr
    assert study.landed() == ["feb1", "feb2", "jan1", "jan2", "jan3"]

    write_events(file, on("lib1", "01-01", LIB), on("lib2", "02-28", LIB))
    study("load", file)
    write_events(file, on("new1", "01-10"), on("new2", "02-28"))
    study("load", file)
    assert study.landed() == ["jan1", "lib1", "lib2", "new1", "new2"]
    assert receipts(study) == 3

    assert "Forgot 3 files with 5 events" in study("forget", file).stderr
    assert receipts(study) == 0


def test_adding_a_repository_does_not_read_february_in_place_of_january(study, tmp_path):
    file = write_events(tmp_path / "export.json", on("jan", "01-01"), on("lib", "01-02", LIB))
    study("load", file, "--repo=acme/app")
    write_events(file, on("feb", "02-01"))
    said = study("load", write_events(tmp_path / "other.json", on("mar", "03-01", LIB)), "--repo=acme/lib").stderr
    assert study.landed() == ["jan", "mar"]
    assert "are gone" in said


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
def test_a_folder_that_is_moved_or_copied_counts_once_and_is_still_corrected(study, tmp_path, carry):
    study("load", hours(tmp_path / "first", "al", "bea", "cy"), "--repo=acme/app")
    carry(tmp_path / "first", tmp_path / "second")
    write_events(tmp_path / "second" / "2019-01-01-2.json", on("lib", "01-01", LIB))
    assert "Read 1 file " in study("load", tmp_path / "second", "--repo=acme/app").stderr
    assert (study.landed(), receipts(study)) == (["al", "bea"], 3)
    study("load", hours(tmp_path / "second", "dee"), "--repo=acme/app")
    assert (study.landed(), receipts(study)) == (["bea", "dee"], 3)


def test_hours_filtered_for_a_second_repository_into_the_same_folder_keep_the_first(study, tmp_path):
    study("load", hours(tmp_path / "hours", "al"), "--repo=acme/app")
    write_events(tmp_path / "hours" / "2019-01-01-0.json", on("lib", "01-01", LIB))
    assert "Kept 1 event" in study("load", tmp_path / "hours", "--repo=acme/lib").stderr
    write_events(tmp_path / "hours" / "2019-01-01-0.json", on("new", "01-01", LIB))
    assert "Replaced 1 event" in study("load", tmp_path / "hours", "--repo=acme/lib").stderr
    assert (study.landed(), receipts(study)) == (["al", "new"], 2)


def test_a_changed_hour_that_is_loaded_unfiltered_is_replaced_whatever_repositories_it_now_has(study, tmp_path):
    file = tmp_path / "2019-01-01-0.json"
    study("load", write_events(file, comment("wrong")))
    assert "Replaced 1 event" in study("load", write_events(file, on("right", "01-01", LIB))).stderr
    assert (study.landed(), receipts(study)) == (["right"], 1)


def test_an_extract_that_is_moved_and_corrected_is_replaced_but_not_by_another_of_its_name(study, tmp_path):
    for folder, events in {
        "first": [on("al", "01-01"), on("spam", "01-10"), on("bea", "01-31")],
        "moved": [on("al", "01-01"), on("bea", "01-31")],
        "other": [comment("cy", "2018-12-01T00:00:00Z"), on("dee", "02-01")],
    }.items():
        study("load", write_events(tmp_path / folder / "part-0.json", *events))
        shutil.rmtree(tmp_path / folder)
    assert (study.landed(), receipts(study)) == (["al", "bea", "cy", "dee"], 2)


def test_copies_in_one_load_count_once_whatever_their_names(study, tmp_path):
    shutil.copytree(hours(tmp_path / "in" / "hours", "al"), tmp_path / "in" / "backup")
    for name in ("a.json", "b.json"):
        write_events(tmp_path / "in" / name, on("bea", "02-01"))
    for read in (2, 0):
        assert f"Read {read} files" in study("load", tmp_path / "in").stderr
    assert (study.landed(), receipts(study)) == (["al", "bea"], 2)


def test_an_hour_that_is_gone_is_corrected_from_elsewhere_but_not_by_another_repositorys_or_a_small_part(
    study, tmp_path
):
    hours(tmp_path / "first", "wrong", "kept")
    many = [comment(f"p{number:02}", "2019-01-01T02:30:00Z") for number in range(60)]
    write_events(tmp_path / "first" / "2019-01-01-2.json", *many)
    study("load", tmp_path / "first")
    shutil.rmtree(tmp_path / "first")
    hours(tmp_path / "second", "right")
    write_events(tmp_path / "second" / "2019-01-01-1.json", comment("lib", "2019-01-01T01:30:00Z", LIB))
    write_events(tmp_path / "second" / "2019-01-01-2.json", many[0])
    assert "Other content is also loaded for 1 hour" in study("load", tmp_path / "second").stderr
    assert set(study.landed()) == {"right", "kept", "lib", *(event["actor"]["login"] for event in many)}
    assert receipts(study) == 5


def test_the_double_receipts_of_a_folder_that_was_moved_under_the_first_release_are_merged(study, tmp_path):
    study("load", hours(tmp_path / "hours", "al", "bea"))
    with duckdb.connect(study.root / "ghnet.duckdb") as database:
        database.execute("insert into landing_events select * replace (-file_key as file_key) from landing_events")
        database.execute(
            "insert into landing_receipts "
            "select * replace (-file_key as file_key, '/gone/' || file_name as location) from landing_receipts"
        )
    study("load", hours(tmp_path / "hours", "cy"))
    assert (study.landed(), receipts(study)) == (["bea", "cy"], 2)


def test_forget_takes_folders_files_that_are_gone_or_moved_and_failures_or_else_nothing(study, tmp_path):
    hours(tmp_path / "hours", "al", "bea")
    (tmp_path / "hours" / "broken.json.gz").touch()
    others = [write_events(tmp_path / f"hours-{login}.json", on(login, "02-01")) for login in ("cy", "dee", "eve")]
    study("load", tmp_path / "hours", *others, ok=False)
    assert "typo is not loaded" in study("forget", others[0], tmp_path / "typo", ok=False).stderr
    assert receipts(study) == 5

    shutil.rmtree(tmp_path / "hours")
    moved = others[0].rename(tmp_path / "moved.json")
    said = study("forget", tmp_path / "hours", moved).stderr
    assert "Forgot 3 files with 3 events, and 1 file that had failed" in said
    assert (study.landed(), study.peek("from landing_failures")) == (["dee", "eve"], [])
    study("load", moved)
    assert study.landed() == ["cy", "dee", "eve"]


def test_a_folders_other_files_are_named_and_a_table_of_something_else_is_no_fault_there(study, tmp_path):
    hours(tmp_path / "in", "al")
    (tmp_path / "in" / "notes.docx").write_text("mine")
    (tmp_path / "in" / "cohort.csv").write_text("repository,stars\nacme/app,3\n")
    assert "passed over 2 files" in (said := study("load", tmp_path / "in").stderr)
    assert "cohort.csv, notes.docx" in said
    assert "cohort.csv was not loaded" in study("load", tmp_path / "in" / "cohort.csv", ok=False).stderr
