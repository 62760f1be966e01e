"""Building the marts, and knowing when they are stale."""

import hashlib

from ghnet import project
from ghnet.warehouse.base import Change, Connection, Warehouse
from ghnet.warehouse.dbt import run_dbt

# Events and items change only together with their receipts and syncs, so the large tables need not be read.
_INPUTS = {
    "landing_receipts": "select file_key, fingerprint, scope_key, paths_version from landing_receipts",
    "landing_failures": "select file_key, reason from landing_failures",
    "landing_github_syncs": "select repository_id, synced_at, landed_at from landing_github_syncs",
    "landing_github_lookups": "select outcome, count(*), max(looked_up_at) from landing_github_lookups group by 1",
    "landing_terms": "select asked_name, term from landing_terms",
    "archive_extract": "select day, fingerprint, generation, paths_version from archive_extract where row_kind = 'day'",
}


def is_stale(warehouse: Warehouse) -> bool:
    if not warehouse.exists():
        return True
    with warehouse.reading() as connection:
        built_from = connection.state().get("built_from")
        return not built_from or built_from != _inputs(warehouse, connection)


def build(warehouse: Warehouse, *only: str) -> None:
    """`only` takes dbt's selectors. The marts count as stale after such a build."""
    with warehouse.workspace.writing():
        with warehouse.writing() as connection:
            # Cleared first, so that a build that is cut off never passes for a finished one.
            connection.set_state(built_from="")
            _land_bot_overrides(warehouse, connection)
            inputs = _inputs(warehouse, connection)
        run_dbt(warehouse, "build", "--resource-type", "seed", "--resource-type", "model", *(f"-s{o}" for o in only))
        with warehouse.writing() as connection:
            connection.set_state(built_from="" if only else inputs)


def _land_bot_overrides(warehouse: Warehouse, connection: Connection) -> None:
    old = [login for (login,) in connection.query("select login from landing_bot_overrides")]
    new = warehouse.workspace.settings().bots.overrides()
    rows = [{"login": login, "is_bot": is_bot} for login, is_bot in new.items()]
    connection.apply([Change("landing_bot_overrides", "login", old, rows)])


def _inputs(warehouse: Warehouse, connection: Connection) -> str:
    digest = hashlib.sha256(f"{project.fingerprint()}{warehouse.workspace.settings().bots.overrides()}".encode())
    for table in sorted(connection.tables() & _INPUTS.keys()):
        digest.update("".join(sorted(map(repr, connection.query(_INPUTS[table])))).encode())
    return digest.hexdigest()
