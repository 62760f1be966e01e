"""Plain dbt on the emulator: it counts as a build, and another project reads what it has scanned."""

import re
import shutil

import pytest

from tests.bigquery.emulator import running
from tests.checkout import Checkout
from tests.support import BIN, ROOT, CommandLine, command, comment, write_events

SCAN = "--vars={ghnet_repositories: [acme/app], ghnet_from: 2019-01-01, ghnet_to: 2019-01-01}"


@pytest.fixture(scope="module")
def emulator(tmp_path_factory):
    """With a dataset that plain dbt has scanned into and built."""
    folder = tmp_path_factory.mktemp("emulator")
    with running(folder) as emulator:
        emulator.publish([write_events(folder / "2019-01-01-0.json.gz", comment("first"), comment("second"))])
        checkout = Checkout.copied_to(folder / "checkout")
        dbt(emulator, checkout.root, "build", "--resource-type=seed", "--resource-type=model", SCAN)
        yield emulator


def dbt(emulator, folder, *arguments, **env):
    command(BIN / "dbt", *arguments, "--target=bigquery", "--threads=1", env=emulator.env | env, cwd=folder)


def test_after_plain_dbt_an_analyst_without_a_workspace_only_selects(emulator, tmp_path):
    study = CommandLine(tmp_path / "workspace", **emulator.env, GHNET_TARGET="bigquery")
    before = len(emulator.jobs)
    assert study.listing("sql", "select count(*) as acts from interactions") == [{"acts": "2"}]
    for arguments in (("export", "--allow-gaps", "--out", tmp_path / "out"), ["status"], ["series"]):
        assert "Building" not in study(*arguments).stderr
    statements = [re.sub(r"(?m)^\s*--.*", "", job["query"]) for job in emulator.jobs[before:]]
    assert {statement.split()[0] for statement in statements} <= {"select", "with"}
    assert not study.root.exists()
    assert emulator.client.get_table("local.ghnet.interactions").description.startswith("One row per")


def test_a_project_in_another_dataset_sees_what_was_scanned(emulator, tmp_path):
    root = shutil.copytree(ROOT / "tests" / "consumer", tmp_path / "consumer")
    Checkout.copied_to(root / "dbt_packages" / "ghnet")
    shutil.copy(ROOT / "profiles.yml.example", root / "profiles.yml")
    landing = "--vars={ghnet_landing_database: local, ghnet_landing_schema: ghnet}"
    dbt(emulator, root, "run", "--profile=ghnet", "--select=+archive_events", landing, GHNET_BIGQUERY_DATASET="other")
    logins = emulator.query("select actor_login from other_github.archive_events order by 1")
    assert logins == [("first",), ("second",)]
