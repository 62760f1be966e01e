"""The cache of dbt's parses, which all of a user's workspaces share."""

import os
import sys

import pytest

from ghnet.errors import GhnetError
from ghnet.warehouse import dbt
from ghnet.warehouse.dbt_manifest import dbt_manifest
from ghnet.workspace import project
from ghnet.workspace.user_cache import read_cached, write_cached


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path / "ghnet"


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "project" / "models").mkdir(parents=True)
    monkeypatch.setattr(project, "ROOT", tmp_path / "project")
    return project.ROOT


@pytest.mark.skipif(sys.platform == "win32", reason="Python sees no owners there.")
def test_a_folder_of_another_users_is_neither_read_nor_written(cache, monkeypatch):
    write_cached("theirs.json", b"code")
    assert read_cached("theirs.json") == b"code"
    monkeypatch.setattr(os, "getuid", lambda: cache.stat().st_uid + 1)
    assert read_cached("theirs.json") == b""
    write_cached("mine.json", b"code")
    assert not (cache / "mine.json").exists()


def test_a_new_entry_clears_out_old_ones(cache):
    write_cached("old.json", b"1")
    write_cached("recent.json", b"2")
    os.utime(cache / "old.json", (0, 0))
    write_cached("new.json", b"3")
    assert [read_cached(f"{name}.json") for name in ("old", "recent", "new")] == [b"", b"2", b"3"]


@pytest.mark.parametrize("name", ["vars.yml", ".dbtignore", "package-lock.yml", "models/mine.sql"])
def test_each_file_that_changes_what_dbt_builds_has_it_parse_again(root, name):
    before = dbt.digest_key("duckdb")
    (root / name).write_text("changed")
    assert dbt.digest_key("duckdb") != before


def test_so_does_a_file_in_a_folder_that_the_project_adds(root):
    (root / "dbt_project.yml").write_text("model-paths: [models, mine]")
    (root / "mine").mkdir()
    before = dbt.digest_key("duckdb")
    (root / "mine" / "model.sql").write_text("select 1")
    assert dbt.digest_key("duckdb") != before


@pytest.mark.parametrize("text", ["", "a: [", "model-paths: 1"])
def test_a_faulty_project_file_is_left_for_dbt_to_report(root, text):
    before = dbt.digest_key("duckdb")
    (root / "dbt_project.yml").write_text(f"{text}\n")
    assert dbt.digest_key("duckdb") != before


def test_a_parse_during_which_a_file_changed_is_not_kept(cache, root, monkeypatch):
    """It would be taken for the earlier files', and be used once the change is undone."""

    def parse_while_editing(command, folder, variables, on_print):
        (root / "models" / "mine.sql").write_text("select 1")
        (folder / "target" / "partial_parse.msgpack").write_bytes(b"parse")
        on_print("{}")

    monkeypatch.setattr(dbt, "run_in_dbt", parse_while_editing)
    with pytest.raises(GhnetError, match="changed while dbt read"):
        dbt_manifest("duckdb")
    assert not [*cache.glob("*.json"), *cache.glob("*.msgpack")]
