"""`ghnet build`, `status` and `sql`."""

import re
from typing import Annotated

import typer


def build(context: typer.Context) -> None:
    """Build the marts with dbt. Other commands do this when they need to."""
    from ghnet.cli.graph_runs import refresh_runs
    from ghnet.cli.marts import build_marts, warehouse_at
    from ghnet.cli.output import say

    build_marts(warehouse := warehouse_at(context.obj))
    refresh_runs(warehouse)
    say("The marts are up to date.")


def status(context: typer.Context) -> None:
    """Show what is loaded, what is missing, and the acts by outcome."""
    from ghnet.cli.marts import fresh_marts, nothing_loaded, warehouse_at
    from ghnet.cli.output import listing, say
    from ghnet.publish.status import status_rows

    columns = ("section", "item", "value")
    if not (warehouse := warehouse_at(context.obj)).exists():
        listing(columns, [("loaded", "files", 0)])
        say(nothing_loaded(warehouse))
        return
    with fresh_marts(warehouse) as connection:
        listing(columns, status_rows(connection))


def sql(context: typer.Context, query: Annotated[str, typer.Argument(help="SQL that names marts bare.")]) -> None:
    """Run a read-only query on the marts."""
    from ghnet.cli.graph_runs import refresh_runs
    from ghnet.cli.marts import freshen, warehouse_at
    from ghnet.cli.output import listing
    from ghnet.warehouse.parts import PARTS, named_in

    warehouse = warehouse_at(context.obj)
    # A query that names no mart, such as `show tables`, may mean any.
    freshen(warehouse, *(named_in(query) or (() if warehouse.workspace.is_read_only else PARTS)))
    if re.search(r"\b(influence|communities)\b", query, re.IGNORECASE) and not warehouse.workspace.is_read_only:
        refresh_runs(warehouse)
    with warehouse.reading() as connection:
        result = connection.user_query(query)
        listing(result.columns, result.rows)
