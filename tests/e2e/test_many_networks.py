"""An export of many networks, which worker processes measure and write."""

import pytest

from ghnet.errors import GhnetError
from ghnet.inputs.attributes import read_attributes
from ghnet.publish import export
from tests.simulated import NAMES


@pytest.fixture
def with_workers(monkeypatch):
    """A function after which even two networks get workers."""

    def switch(most_acts=10**6):
        monkeypatch.setattr(export, "_NETWORKS_WORTH_WORKERS", 2)
        monkeypatch.setattr(export, "_MOST_ACTS_FOR_A_WORKER", most_acts)
        monkeypatch.setattr(export, "cores", lambda: 2)

    return switch


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("most_acts", [10**6, 0], ids=["small", "too large for a worker"])
def test_workers_write_the_same_bytes(committed, with_workers, tmp_path, most_acts):
    [(login,)] = committed.peek("select min(source_login) from interactions where outcome = 'tie'")
    (sheet := tmp_path / "people.csv").write_text(f"login,team\n{login},red\n")
    options = {"ties": ("author", "file"), "pseudonymise": True, "gexf": True, "attributes": read_attributes(sheet)}
    committed.export(tmp_path / "alone", NAMES, **options)
    with_workers(most_acts)
    assert len(committed.export(tmp_path / "together", NAMES, **options)) == 2
    assert files(tmp_path / "together") == files(tmp_path / "alone")


def test_a_workers_refusal_is_the_exports_and_leaves_no_draft(simulated, with_workers, tmp_path, monkeypatch):
    with_workers()
    (tmp_path / "simulated_compiler").mkdir()
    (tmp_path / "simulated_compiler" / "ties.csv").write_text("mine")
    # As if the file had been put there after the export's first look.
    monkeypatch.setattr(export.ExportFolder, "check", lambda folder: None)
    with pytest.raises(GhnetError, match=r"ties\.csv is in the way"):
        simulated.export(tmp_path, NAMES)
    assert (tmp_path / "simulated_compiler" / "ties.csv").read_text() == "mine"
    assert not [*tmp_path.glob(".*.draft")]
