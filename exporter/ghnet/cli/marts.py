"""Opening the warehouse that the global options name."""

from collections.abc import Iterator
from contextlib import contextmanager

from ghnet.cli.options import Where
from ghnet.cli.output import say, stderr
from ghnet.errors import GhnetError
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.build import build, is_stale
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.workspace import Workspace


def warehouse_at(where: Where) -> Warehouse:
    return DuckDBWarehouse(Workspace(where.workspace))


def build_marts(warehouse: Warehouse) -> None:
    if not stderr.is_terminal:
        say("Building the marts with dbt.")
    with stderr.status("Building the marts with dbt"):
        build(warehouse)


@contextmanager
def fresh_marts(where: Where) -> Iterator[Connection]:
    warehouse = warehouse_at(where)
    if not warehouse.exists():
        raise GhnetError(
            f"Nothing is loaded in {where.workspace}. Run `ghnet load` or `ghnet run`, or name a workspace with -w."
        )
    if is_stale(warehouse):
        build_marts(warehouse)
    with warehouse.reading() as connection:
        yield connection
