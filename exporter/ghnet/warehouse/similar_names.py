"""Suggesting the repository or the table that a mistyped name may mean."""

import json
import re
from difflib import get_close_matches
from typing import Any

from ghnet.errors import GhnetError
from ghnet.inputs.names import did_you_mean_repository
from ghnet.warehouse.base import Connection
from ghnet.warehouse.duckdb import empty_database
from ghnet.warehouse.parts import ModelGraph
from ghnet.warehouse.queries import read_query
from ghnet.workspace.project import landing_tables


def suggest_repository(connection: Connection, name: str, with_crawled: bool = False) -> str:
    """A sentence to append to a message. It is empty if no known name is near."""
    owner, _, short = name.partition("/")
    rows = connection.query(
        read_query(__package__, "similar_names"), owner=owner, short=short, with_crawled=with_crawled
    )
    return did_you_mean_repository(name, (other for (other,) in rows))


def refuse_unknown_tables(connection: Connection, graph: ModelGraph, sql: str) -> None:
    """Spares a build for a query that would fail after it all the same."""
    if not (unbuilt := (tables_read(sql) or set()) - graph.nodes.keys()):
        return
    known = {*graph.nodes, *map(str.lower, connection.tables())}
    if unknown := sorted(unbuilt - known - {"input_fingerprints", *landing_tables()}):
        near = get_close_matches(unknown[0], known, n=1)
        hint = f" Did you mean {near[0]}?" if near else ""
        raise GhnetError(f"There is no table {unknown[0]}.{hint}")


def tables_read(sql: str, with_schemas: bool = False) -> set[str] | None:
    """As DuckDB parses the query, or None if it is no SELECT of its dialect. By default, those with no schema."""
    tables, steps = set[str](), set[str]()

    def note(item: dict[str, Any]) -> None:
        if item.get("type") == "BASE_TABLE" and (with_schemas or not item["schema_name"]):
            tables.add(item["table_name"].lower())
        elif "key" in item and isinstance(item["key"], str):
            steps.add(item["key"].lower())

    with empty_database() as parser:
        [(tree,)] = parser.query("select json_serialize_sql(cast({{ text }} as string))", text=sql)
        own_views = {name for (name,) in parser.query("select view_name from duckdb_views()")}
    try:
        json.loads(tree, object_hook=note)
    except RecursionError:
        return None
    if tree.startswith('{"error":true'):
        return None
    # DuckDB takes a file's name for a table too.
    return {name for name in tables - steps - own_views if re.fullmatch(r"[a-z]\w*", name)}
