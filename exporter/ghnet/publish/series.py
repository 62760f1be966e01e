"""Monthly series."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter

from ghnet.errors import GhnetError
from ghnet.periods import Period
from ghnet.publish.repositories import Repository
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection, Row

MEASURES = (
    *("forks", "forks_total", "members", "members_total"),
    *("pull_requesters", "committers", "collaborators_added", "stargazers"),
)
COLUMNS = ("repository", "month", *MEASURES, "coverage", "counter_seen", "repository_key")


def monthly_series(
    connection: Connection, repositories: Sequence[Repository], period: Period, bots: bool
) -> Iterator[tuple[Repository, list[Row]]]:
    """A row for every month that the period touches. An open end falls on the first or last month loaded."""
    by_key = {repository.key: repository for repository in repositories}
    rows = connection.query(read_query(__package__, "series"), repository_keys=list(by_key), bots=bots)
    for key, group in groupby(rows, itemgetter(-1)):
        repository, loaded = by_key.pop(key), {row[1]: row for row in group}
        months = list(_months(period.first or min(loaded), period.last or max(loaded)))
        if not months:
            raise GhnetError(f"Nothing is loaded in that period: the months run from {min(loaded)} to {max(loaded)}.")
        unloaded = (*[None] * len(MEASURES), 0.0, None, key)
        yield repository, [loaded.get(month, (repository.name, month, *unloaded)) for month in months]
    for repository in by_key.values():
        raise GhnetError(f"Nothing is loaded or synced in full for {repository.name}. Run that command again.")


def _months(first: date, last: date) -> Iterator[date]:
    month = first.replace(day=1)
    while month <= last:
        yield month
        month = (month + timedelta(days=31)).replace(day=1)
