"""What a view sends to the page, and the query behind it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from ghnet.explore.cache import WarehouseCache
from ghnet.explore.picture import DrawnTie, Picture
from ghnet.queries import read_query
from ghnet.warehouse.base import Row
from ghnet.warehouse.templates import literal_query


@dataclass
class Table:
    columns: list[str]
    rows: list[Row]


@dataclass
class Page:
    title: str
    caption: str = ""
    sql: str = ""
    settled: dict[str, str] = field(default_factory=dict)
    """What the view chose where the address left it open."""
    picture: Picture | None = None
    table: Table | None = None
    timeline: object = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ViewQuery:
    """A view's query. It has the columns `source`, `target`, `weight` and `kind`."""

    query: str
    parameters: Mapping[str, object]

    def strongest(self, cache: WarehouseCache, count: int) -> tuple[list[DrawnTie], int]:
        """Also returns how many more there are."""
        sql = read_query(__package__, "strongest")
        with cache.warehouse.reading_briefly() as connection:
            rows = list(connection.query(sql, **self.parameters, count=count, view=self.query))
        return [DrawnTie(*row[:4]) for row in rows], rows[0][4] - len(rows) if rows else 0

    def shown(self, cache: WarehouseCache) -> str:
        """With its values in place, ready to edit and run."""

        def literal(value: object) -> str:
            if isinstance(value, list):
                return f"[{', '.join(map(literal, value))}]"
            if isinstance(value, date):
                return f"date '{value}'"
            return cache.warehouse.quoted(value) if isinstance(value, str) else str(value).lower()

        return literal_query(read_query(__package__, self.query), cache.warehouse.target, self.parameters, literal)
