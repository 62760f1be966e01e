"""Colouring people by their organisation, or by a column of the user's file of attributes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ghnet.errors import GhnetError
from ghnet.explore.address import ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.page import Page
from ghnet.network.attributes import PeopleAttributes, affiliations_of
from ghnet.options import ExportOptions

_ORGANISATION, _OF_THE_FILE = "organisation", "attribute:"
_COLOURS = 14


class Membership(NamedTuple):
    first: date
    last: date
    group: str


Memberships = Mapping[str, Sequence[Membership]]
"""Each person's, in order."""


def colourings(cache: WarehouseCache) -> list[tuple[str, str]]:
    """Each as the address names it, and as the page does."""
    found = [(_OF_THE_FILE + name, name) for name in (cache.attributes.types if cache.attributes else ())]
    # An error's page has these too, and the warehouse may be what failed.
    with suppress(GhnetError):
        found[:0] = [(_ORGANISATION, _ORGANISATION)] if _organisations(cache) else []
    return [choice for choice in found if choice[0] != _OF_THE_FILE + _ORGANISATION]


def colour(cache: WarehouseCache, address: ViewAddress, page: Page) -> None:
    """A wave goes by its first day, as an export does. Any other view goes by each person's latest value."""
    if not page.picture or address.colour == "community" or (address.colour == "role" and page.days):
        return
    if address.colour not in dict(colourings(cache)):
        page.settled["colour"] = ""
        return
    spells = _organisations(cache) if address.colour == _ORGANISATION else _values(cache, address.colour)
    first, last = page.days or (date.min, date.max)
    # Someone who joins an organisation within a wave counts for it.
    until = first if page.days and address.colour != _ORGANISATION else last
    for node in page.picture.nodes:
        held = [spell.group for spell in spells.get(node.key, ()) if spell.first <= until and first <= spell.last]
        node.group = held[0 if page.days else -1] if held else None
    # By their size over all time, so that a group keeps its colour from wave to wave.
    sizes = Counter(group for own in spells.values() for group in {spell.group for spell in own})
    page.picture.groups = sorted(sizes, key=lambda group: (-sizes[group], group))[:_COLOURS]


def _organisations(cache: WarehouseCache) -> Memberships:
    def read() -> Memberships:
        found = defaultdict[str, list[Membership]](list)
        with cache.warehouse.reading_briefly() as connection:
            for key, organisation, first, last in affiliations_of(connection, cache.attributes):
                found[key].append(Membership(first or date.min, last or date.max, organisation))
        return found

    return cache.cached(_ORGANISATION, read)


def _values(cache: WarehouseCache, colouring: str) -> Memberships:
    def read() -> Memberships:
        assert cache.attributes
        at = list(cache.attributes.types).index(colouring.removeprefix(_OF_THE_FILE))
        with cache.warehouse.reading_briefly() as connection:
            timelines = PeopleAttributes(connection, ExportOptions(attributes=cache.attributes)).timelines
        return {
            key: [
                Membership(row.first or date.min, row.last or date.max, str(row.values[at]))
                for row in rows
                if row.values[at] is not None
            ]
            for key, rows in timelines.items()
        }

    return cache.cached(colouring, read)
