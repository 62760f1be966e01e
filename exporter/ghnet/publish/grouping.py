"""Walking several ordered queries side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from ghnet.warehouse.base import Row


def in_step(keys: Sequence[str], rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each key's rows in turn, from rows in key order, holding one key's at a time."""
    groups = groupby(rows, itemgetter(0))
    found, group = next(groups, (None, iter(())))
    for key in keys:
        if key == found:
            yield list(group)
            found, group = next(groups, (None, iter(())))
        else:
            yield []
    assert found is None, "rows out of order"
