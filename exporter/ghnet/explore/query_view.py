"""The view that runs a user's own query from the query bar."""

import math
from collections import defaultdict

from ghnet.errors import GhnetError
from ghnet.explore.address import QUERY_LENGTH_AT_MOST, USUAL_TIES, ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.page import Page, Table
from ghnet.explore.picture import DrawnTie, picture, strongest
from ghnet.warehouse.base import QueryLimits, Row
from ghnet.warehouse.build import stale_nodes
from ghnet.warehouse.dbt_manifest import last_dbt_manifest
from ghnet.warehouse.parts import CORE, GRAPH
from ghnet.warehouse.similar_names import tables_read

LIMITS = QueryLimits()
_CELLS_SHOWN = 10_000


def run_query(cache: WarehouseCache, address: ViewAddress) -> Page:
    if not address.sql.strip():
        raise GhnetError("The query is empty. Try: select * from interactions")
    if len(address.sql) > QUERY_LENGTH_AT_MOST:
        raise GhnetError(
            f"The query has {len(address.sql):,} characters, and the page takes {QUERY_LENGTH_AT_MOST:,}. "
            "Shorten it, or use `ghnet sql`."
        )
    _refuse_stale_parts(cache, address.sql)
    result = cache.warehouse.guarded_query(address.sql, LIMITS)
    rows, columns = list(result), [column.lower() for column in result.columns]
    page = Page("Query", sql=address.sql)
    is_cut, rows = len(rows) > LIMITS.rows, rows[: LIMITS.rows]
    page.caption = f"{len(rows):,} row{'' if len(rows) == 1 else 's'}"
    if is_cut:
        page.notes.append(f"The query was stopped at {LIMITS.rows:,} rows. `ghnet sql` gives them all.")
    if not {"source", "target"} <= set(columns):
        page.table = Table(result.columns, rows[: max(min(1000, _CELLS_SHOWN // len(columns)), 1)])
        if len(page.table.rows) < len(rows):
            page.notes.append(f"The first {len(page.table.rows):,} are shown.")
        return page
    # Only the query can know that its two ends are interchangeable.
    page.has_no_direction = "directed" in columns and not all(row[columns.index("directed")] for row in rows)
    is_directed = address.directed and not page.has_no_direction
    ties, open_ended = _ties(columns, rows, is_directed)
    if open_ended:
        page.notes.append(f"Rows without a source or a target are not drawn: {open_ended:,}.")
    shown, basis = strongest(ties, address.ties or USUAL_TIES), address.basis or next(iter(cache.bases), None)
    page.picture = picture(cache, shown, len(ties) - len(shown), cache.pagerank(basis))
    page.picture.is_directed, page.why_empty = is_directed, "The query gives no ties."
    return page


def _refuse_stale_parts(cache: WarehouseCache, sql: str) -> None:
    """The page follows the builds of the core and the graph. The other parts may be missing or behind."""
    manifest = last_dbt_manifest(cache.warehouse.target)
    # Any word of a query that DuckDB cannot parse may be a table's name.
    named = manifest.graph.named_in(
        sql if (tables := tables_read(sql, with_schemas=True)) is None else " ".join(tables)
    )
    if parts := [part for part in named if part not in (CORE, GRAPH)]:
        with cache.warehouse.reading_briefly() as connection:
            is_behind = stale_nodes(manifest, connection) & manifest.graph.nodes_for(parts)
        if is_behind:
            names = " and ".join(map(str, parts))
            raise GhnetError(f"The marts of {names} are not up to date. Run `ghnet build`, and this page follows.")


def _ties(columns: list[str], rows: list[Row], is_directed: bool) -> tuple[list[DrawnTie], int]:
    """Rows with the same ends and kind add up. Also returns the number that lack an end."""
    weights, open_ended = defaultdict[tuple[str, str, str], float](int), 0
    for row in rows:
        named = dict(zip(columns, row, strict=True))
        weight = 1 if named.get("weight") is None else named["weight"]
        if not isinstance(weight, int | float) or not math.isfinite(weight) or abs(weight) > 1e100:
            raise GhnetError(f"`weight` must be a number, and one row has {weight!r}.")
        if named["source"] is None or named["target"] is None:
            open_ended += 1
        else:
            source, target, kind = str(named["source"]), str(named["target"]), str(named.get("kind") or "")
            is_reply = not is_directed and (target, source, kind) in weights
            weights[(target, source, kind) if is_reply else (source, target, kind)] += weight
    return [DrawnTie(source, target, weight, kind) for (source, target, kind), weight in weights.items()], open_ended
