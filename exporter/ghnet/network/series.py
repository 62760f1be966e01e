"""Monthly series."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter

from ghnet.errors import GhnetError
from ghnet.inputs.periods import Period
from ghnet.network.repositories import Repository
from ghnet.network.waves import cut_waves, hours_of
from ghnet.warehouse.base import Connection, Row
from ghnet.warehouse.queries import read_query

MEASURES = (
    *("forks", "forks_total", "members", "members_total"),
    *("pull_requesters", "committers", "collaborators_added", "stargazers"),
)
COLUMNS = ("repository", "month", *MEASURES, "coverage", "counter_seen", "repository_key", "commit_authors", "caveats")
TYPES = (str, date, *(int for _ in MEASURES), float, bool, str, int, str)
_KEY = COLUMNS.index("repository_key")


def monthly_series(
    connection: Connection, repositories: Sequence[Repository], period: Period, bots: bool
) -> Iterator[tuple[Repository, list[Row]]]:
    """A row for every month that the period touches. An open end falls on the first or last month loaded."""
    by_key = {repository.key: repository for repository in repositories}
    first_hour, last_hour = hours_of(period)
    chosen = {"repository_keys": list(by_key), "first_hour": first_hour, "last_hour": last_hour, "bots": bots}
    for key, rows in groupby(connection.query(read_query(__package__, "series"), **chosen), itemgetter(_KEY)):
        yield by_key.pop(key), list(rows)
    for repository in by_key.values():
        # This says why, if the period lies outside what is loaded.
        cut_waves(connection, period, None, [repository.coverage_key, repository.history_key or ""])
        raise GhnetError(f"Nothing is loaded or synced in full for {repository.name}. Run that command again.")
