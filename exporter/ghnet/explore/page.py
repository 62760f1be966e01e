"""What a view sends to the page, and the query behind it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from ghnet.explore.address import TIES_AT_MOST
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.picture import DrawnTie, Picture
from ghnet.warehouse.base import Row
from ghnet.warehouse.queries import literal_query, read_query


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
    why_empty: str = ""
    """What to say if the picture has no tie."""
    has_no_direction: bool = False
    days: tuple[date, date] | None = None
    """The first and last of its wave."""


class Strongest(NamedTuple):
    ties: list[DrawnTie]
    left_out: int
    ends: set[str]
    """Of all the view's ties, if they were asked for."""


@dataclass(frozen=True)
class ViewQuery:
    """A view's query. It has the columns `source`, `target`, `weight` and `kind`."""

    query: str
    parameters: Mapping[str, object]

    def strongest(self, cache: WarehouseCache, count: int, whole_kind: str = "", with_ends: bool = False) -> Strongest:
        """The ties of `whole_kind` come first, and on top of the count."""
        choices = {"count": count, "at_most": TIES_AT_MOST, "whole_kind": whole_kind, "with_ends": with_ends}
        rows = cache.rows("strongest", **self.parameters, **choices, view=self.query)
        ties = [DrawnTie(*row[:4]) for row in rows if row[1] is not None]
        return Strongest(ties, rows[0][4] - len(ties) if ties else 0, {row[0] for row in rows[len(ties) :]})

    def shown(self, cache: WarehouseCache) -> str:
        """With its values in place, ready to edit and run."""

        def literal(value: object) -> str:
            if isinstance(value, list):
                return f"[{', '.join(map(literal, value))}]"
            if isinstance(value, date):
                return f"date '{value}'"
            return cache.warehouse.quoted(value) if isinstance(value, str) else str(value).lower()

        return literal_query(read_query(__package__, self.query), cache.warehouse.target, self.parameters, literal)
