"""What ghnet makes of dbt's log."""

import psutil
import pytest

from ghnet.errors import GhnetError
from ghnet.warehouse import dbt, dbt_process
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.workspace import project
from ghnet.workspace.folder import Workspace


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a project of one model, and gives what it printed for ghnet."""
    (tmp_path / "models").mkdir()
    (tmp_path / "dbt_project.yml").write_text(
        "{name: tiny, profile: ghnet, flags: {send_anonymous_usage_stats: false}}"
    )
    monkeypatch.setattr(project, "ROOT", tmp_path)
    warehouse = DuckDBWarehouse(Workspace(tmp_path / "workspace"))

    def run(sql):
        (tmp_path / "models" / "only.sql").write_text(sql)
        printed = []
        with warehouse.workspace.writing():
            dbt.run_dbt(warehouse, "run", on_print=printed.append)
        return printed

    return run


@pytest.mark.slow
def test_only_what_is_printed_for_ghnet_is_passed_on(run):
    assert run("{% if execute %}{{ print('ghnet: Réad 1.') }}{{ print('other') }}{% endif %} select 1") == ["Réad 1."]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sql", "cause"),
    [("select * from nowhere", "Table with name nowhere does not exist"), ("{{ ref('gone') }}", "'gone'")],
)
def test_a_failure_gives_its_cause_once_and_names_a_log_in_plain_text(run, tmp_path, sql, cause):
    with pytest.raises(GhnetError, match=r"^dbt failed\. Its log is \S+dbt\.log") as raised:
        run(sql)
    assert str(raised.value).count(cause) == 1
    assert "compiled code" not in str(raised.value)
    assert '{"data"' not in (tmp_path / "workspace" / "logs" / "dbt.log").read_text()


def test_a_crash_outside_dbts_log_gives_its_last_line(run, monkeypatch):
    monkeypatch.setattr(dbt_process, "_DBT", "raise MemoryError('no room')")
    with pytest.raises(GhnetError, match=r"dbt\.log\.\nMemoryError: no room$"):
        run("select 1")


@pytest.mark.slow
def test_a_dbt_that_was_started_early_serves_the_first_run_only(run):
    before = set(psutil.Process().children())
    with dbt_process.started_early("duckdb"):
        [early] = set(psutil.Process().children()) - before
        assert run("{{ print('ghnet: one') if execute else '' }} select 1") == ["one"]
        assert not early.is_running()
        assert run("{{ print('ghnet: two') if execute else '' }} select 1") == ["two"]


def test_one_that_no_run_took_ends_with_the_command():
    before = set(psutil.Process().children())
    with dbt_process.started_early("duckdb"):
        [early] = set(psutil.Process().children()) - before
    assert not early.is_running()


@pytest.mark.slow
def test_an_edited_template_is_compiled_again(run):
    assert [run(f"{{{{ print('ghnet: {word}') if execute else '' }}}} select 1") for word in "aba"] == [
        ["a"],
        ["b"],
        ["a"],
    ]
