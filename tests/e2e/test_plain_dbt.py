"""dbt by hand, as the docs give it."""

import json
import shutil

import pytest

from tests.support import BIN, CASES, ROOT, Study, command

PARTS = ["dbt_project.yml", "profiles.yml.example", "macros", "models", "seeds", "tests/dbt", "workspace/.gitignore"]


@pytest.mark.slow
def test_dbt_works_on_an_empty_warehouse_and_a_loaded_one(tmp_path):
    for part in PARTS:
        (tmp_path / part).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, tmp_path / part)
    shutil.copy(tmp_path / "profiles.yml.example", tmp_path / "profiles.yml")
    study = Study(tmp_path / "workspace")

    def dbt(*arguments):
        command(BIN / "dbt", *arguments, "--warn-error", cwd=tmp_path)

    for step in ("seed", "run", "test"):
        dbt(step)
    assert study.peek("select count(*) from interactions") == [(0,)]
    study("load", CASES / "events")
    dbt("build", "--exclude-resource-type", "unit_test")
    assert study.peek("select count(*) from interactions") == [(44,)]

    dbt("docs", "generate")
    manifest, catalog = (
        json.loads((tmp_path / "target" / f"{name}.json").read_text()) for name in ("manifest", "catalog")
    )
    keyed = {node.get("attached_node") for node in manifest["nodes"].values() if node["name"].startswith("is_key_")}
    for key, model in manifest["nodes"].items():
        if model["resource_type"] == "model":
            assert key in keyed or model["config"]["meta"] == {"has_key": False}, key
            assert model["description"].startswith("One row per"), key
            if model["fqn"][1] == "marts":
                described = {name for name, column in model["columns"].items() if column["description"]}
                assert described == set(catalog["nodes"][key]["columns"]), key
