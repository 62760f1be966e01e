"""People's attributes in each wave: `is_maintainer`, and the columns of the user's file."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ghnet.inputs.attributes import AttributeRow, AttributeSheet, Value
from ghnet.network.rows import MAINTAINER, Network, Node
from ghnet.network.waves import hour_of
from ghnet.options import ExportOptions
from ghnet.warehouse.base import Connection, Row
from ghnet.warehouse.queries import read_query


@dataclass(frozen=True)
class AttributeFindings:
    unmatched: Sequence[AttributeRow]
    """Of nobody in the workspace."""
    ambiguous: Sequence[AttributeRow]
    unlisted: int
    """The network's people who have no row."""
    rare: Mapping[str, Sequence[Value]]
    """By column, the values that only one of the network's people has."""


class PeopleAttributes:
    """The user's file, matched to people once for all of a command's networks."""

    def __init__(self, connection: Connection, options: ExportOptions) -> None:
        self._sheet, self._has_people = options.attributes, options.has_people
        self.timelines: dict[str, list[AttributeRow]] = {}
        """Each person's rows, by their key."""
        self.affiliations: dict[str, object] | None = None
        """The parameters of sql/parts/affiliations.sql, to take the place of the mart."""
        if not (sheet := self._sheet):
            return
        typed = sorted({row.person for row in sheet.rows})
        self._keys: dict[str, str | None] = dict(
            connection.query(read_query(__package__, "people_named"), people=typed).rows
        )
        by_key = defaultdict[str, list[AttributeRow]](list)
        for row in sheet.rows:
            if key := self._keys.get(row.person):
                by_key[key].append(row)
        self.timelines = {key: sheet.timeline(rows) for key, rows in by_key.items()}
        self.affiliations = _as_arrays(affiliations_of(connection, sheet))

    def given_to(self, network: Network, has_events: bool) -> Network:
        """Sets each person's `attributes`."""
        if not self._has_people:
            return network
        types = {MAINTAINER: "long", **(self._sheet.types if self._sheet else {})}
        starts = [wave.first for wave in network.waves]
        for node in network.actors:
            rows = self.timelines.get(node.key, ())
            days = {
                node.maintainer_since,
                *(row.first for row in rows),
                *(r.last + timedelta(1) for r in rows if r.last),
            }
            for wave in sorted({0, *(bisect_left(starts, day) for day in days if day)} - {len(starts)}):
                values = _values_on(starts[wave], node, has_events, rows, len(types) - 1)
                if not node.attributes or node.attributes[-1][1] != values:
                    node.attributes.append((wave, values))
        return replace(
            network, attributes=types, dated=frozenset({MAINTAINER, *(self._sheet.dated if self._sheet else ())})
        )

    def findings(self, network: Network) -> AttributeFindings | None:
        if not self._sheet:
            return None
        people, rare = network.actors if self._has_people else [], {}
        for at, name in enumerate(self._sheet.types, 1):
            holders = Counter(value for node in people for value in {values[at] for _, values in node.attributes})
            rare[name] = sorted(
                (value for value, count in holders.items() if count == 1 and value is not None), key=str
            )
        return AttributeFindings(
            unmatched=[row for row in self._sheet.rows if row.person not in self._keys],
            ambiguous=[row for row in self._sheet.rows if not self._keys.get(row.person, True)],
            unlisted=sum(node.key not in self.timelines for node in people),
            rare=rare,
        )


def affiliations_of(connection: Connection, sheet: AttributeSheet | None) -> list[Row]:
    """A person's key, an organisation, and the first and last day there, in order."""
    stated = _as_arrays(sheet.organisations() if sheet else [])
    return list(connection.query(read_query(__package__, "affiliations"), **stated))


def _values_on(day: date, node: Node, has_events: bool, rows: Sequence[AttributeRow], width: int) -> tuple[Value, ...]:
    is_maintainer = int((node.maintainer_since or date.max) <= day) if has_events and node.is_linked else None
    held = [row.values for row in rows if (row.first or day) <= day <= (row.last or day)]
    return is_maintainer, *(next((row[at] for row in held if row[at] is not None), None) for at in range(width))


def _as_arrays(rows: Sequence[Row]) -> dict[str, object]:
    """An array can be neither empty nor hold NULL, so there is a row of nobody, and 0 stands for no day."""
    people, organisations, firsts, lasts = zip(("", "", None, None), *rows, strict=True)
    return {
        "affiliated": list(people),
        "organisations": list(organisations),
        "joining_hours": [hour_of(day) if day else 0 for day in firsts],
        "leaving_hours": [hour_of(day) if day else 0 for day in lasts],
        "last_affiliation": len(rows),
    }
