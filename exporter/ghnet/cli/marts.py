"""Opening the warehouse that the global options name."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from ghnet.cli.options import Target, Where
from ghnet.cli.output import say, stderr
from ghnet.errors import GhnetError
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.build import build, is_stale
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.workspace import Workspace


def warehouse_at(where: Where) -> Warehouse:
    if where.target == Target.DUCKDB:
        return DuckDBWarehouse(Workspace(where.workspace))
    if not find_spec("dbt.adapters.bigquery"):
        raise GhnetError('BigQuery needs an extra. In the ghnet folder, run: pip install ".[bigquery]"')
    from ghnet.warehouse.bigquery import BigQueryWarehouse

    return BigQueryWarehouse(Workspace(where.workspace))


def nothing_loaded(warehouse: Warehouse) -> str:
    if warehouse.target == Target.DUCKDB:
        return f"Nothing is loaded in {warehouse}. Run `ghnet load` or `ghnet run`, or name a workspace with -w."
    return f"Nothing is loaded: {warehouse} does not exist. Check its name, or let `ghnet load` create it."


def build_marts(warehouse: Warehouse, *only: str) -> None:
    if not stderr.is_terminal:
        say("Building the marts with dbt.")
    with stderr.status("Building the marts with dbt"):
        build(warehouse, *only)


@contextmanager
def fresh_marts(warehouse: Warehouse) -> Iterator[Connection]:
    if not warehouse.exists():
        raise GhnetError(nothing_loaded(warehouse))
    if is_stale(warehouse):
        build_marts(warehouse)
    with warehouse.reading() as connection:
        yield connection
