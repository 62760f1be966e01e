"""Opening the warehouse that the global options name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec

from ghnet.cli.options import Target, Where
from ghnet.cli.output import say, stderr
from ghnet.errors import GhnetError
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.build import build, stale_parts
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.warehouse.parts import CORE, PARTS, Part
from ghnet.workspace import Workspace


def warehouse_at(where: Where) -> Warehouse:
    if where.target == Target.DUCKDB:
        (local := DuckDBWarehouse(Workspace(where.workspace))).check()
        return local
    if not find_spec("dbt.adapters.bigquery"):
        raise GhnetError('BigQuery needs an extra. In the ghnet folder, run: pip install ".[bigquery]"')
    from ghnet.warehouse.bigquery import BigQueryWarehouse

    return BigQueryWarehouse(Workspace(where.workspace))


def nothing_loaded(warehouse: Warehouse) -> str:
    if warehouse.target == Target.DUCKDB and warehouse.workspace.is_unrelated:
        return f"{warehouse} is not a ghnet workspace: it holds other files. Name one with -w."
    if warehouse.target == Target.DUCKDB:
        return f"Nothing is loaded in {warehouse}. Run `ghnet run`, `load` or `crawl`, or name a workspace with -w."
    return f"Nothing is loaded: {warehouse} does not exist. Check its name, or let `ghnet load` create it."


def build_marts(warehouse: Warehouse, parts: Sequence[Part] = PARTS, only: Sequence[str] = ()) -> None:
    if not stderr.is_terminal:
        say("Building the marts with dbt.")
    with stderr.status("Building the marts with dbt"):
        build(warehouse, parts, only)


def freshen(warehouse: Warehouse, *parts: Part) -> None:
    if not warehouse.exists():
        raise GhnetError(nothing_loaded(warehouse))
    with warehouse.reading() as connection:
        stale = stale_parts(warehouse, connection, parts)
    if stale and warehouse.workspace.is_read_only:
        raise GhnetError(
            f"The marts of {warehouse} are not up to date, and it is read-only. "
            "Run `ghnet build` where it can be written, or copy it."
        )
    if stale:
        build_marts(warehouse, stale)


@contextmanager
def fresh_marts(warehouse: Warehouse, part: Part = CORE) -> Iterator[Connection]:
    freshen(warehouse, part)
    with warehouse.reading() as connection:
        yield connection
