"""What ghnet makes of dbt's log."""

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
