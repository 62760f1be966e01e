"""How much a network changes from one wave to the next. `macros/networks/turnover.sql` counts it."""

from typing import NamedTuple

from ghnet.warehouse.base import Row

# About what RSiena wants between successive waves.
STABLE_JACCARD = 0.3


class Turnover(NamedTuple):
    people: int
    """Actors with a tie."""
    present: int
    ties: int
    created: int | None
    dropped: int | None
    jaccard: float | None
    jaccard_present: float | None
    """Over the pairs whose actors are present in both waves."""


def read_turnover(row: Row) -> Turnover:
    """From a row of turnover.sql."""
    _, _, *counts, jaccard, jaccard_present = row
    return Turnover._make([*counts, *(share and round(share, 4) for share in (jaccard, jaccard_present))])
