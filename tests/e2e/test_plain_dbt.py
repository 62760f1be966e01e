"""dbt by hand, as the docs give it."""

import json

import pytest

from tests.checkout import Checkout
from tests.support import CASES


@pytest.mark.slow
def test_dbt_works_on_an_empty_warehouse_and_a_loaded_one(tmp_path):
    checkout = Checkout.copied_to(tmp_path)
    study = checkout.study

    def dbt(*arguments):
        checkout.dbt(*arguments, "--warn-error")

    for step in ("seed", "run", "test"):
        dbt(step)
    assert study.peek("select count(*) from interactions") == [(0,)]
    study("load", CASES / "events")
    dbt("build", "--exclude-resource-type", "unit_test")
    assert study.peek("select count(*) from interactions") == [(44,)]
    [(comment,)] = study.peek("select comment from duckdb_tables() where table_name = 'interactions'")
    assert comment.startswith("One row per")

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
