"""Building the marts, and knowing when they are stale. dbt records what it builds from: see macros/freshness."""

from collections.abc import Sequence

from ghnet import project
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.dbt import run_dbt
from ghnet.warehouse.fingerprints import code_fingerprints
from ghnet.warehouse.landed_settings import unlanded
from ghnet.warehouse.parts import PARTS, Part, nodes_of, with_needs

_SEEDS_AND_MODELS = ("build", "--resource-type", "seed", "--resource-type", "model")


def stale_parts(warehouse: Warehouse, connection: Connection, wanted: Sequence[Part]) -> list[Part]:
    """Of the parts and those that they need."""
    parts, tables, state = with_needs(wanted), connection.tables(), connection.state()
    # Earlier versions keep facts of that name, and build without keeping dbt's records in step.
    is_older = any(name.endswith("built_from") for name in state)
    if is_older or not {"input_fingerprints", "archive_extract", *project.landing_tables()} <= tables:
        return parts
    inputs = connection.query("select table_name, fingerprint from input_fingerprints")
    current = code_fingerprints(connection.dialect) | {f"{table}={fingerprint}" for table, fingerprint in inputs}

    def is_fresh(node: str) -> bool:
        # An ephemeral model has an empty record, and no table.
        record = state.get(f"built:{node}", "unknown").split()
        return current.issuperset(record) and (node in tables or not record)

    stale = {part for part in parts if not all(map(is_fresh, nodes_of(part)))}
    # Someone who only reads a shared dataset has no settings to set against those that it was built with.
    if warehouse.target == "duckdb" or warehouse.workspace.settings_file.exists():
        stale.update(part for part, _ in unlanded(warehouse.workspace, connection, parts))
    return [part for part in parts if stale.intersection((part, *part.needs))]


def build(warehouse: Warehouse, parts: Sequence[Part] = PARTS, only: Sequence[str] = ()) -> None:
    """`only` takes dbt's node selection, in place of the parts. The caller holds the workspace."""
    with warehouse.writing() as connection:
        connection.apply([change for _, change in unlanded(warehouse.workspace, connection, PARTS)])
    run_dbt(warehouse, *_SEEDS_AND_MODELS, "--select", *(only or sorted(n for p in parts for n in nodes_of(p))))
