"""Stored rankings and partitions as rows, and what a reader should know about their graph."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from ghnet.graph_scope import Basis, Selection
from ghnet.publish.waves import LoadedDay, cut_waves, measure_coverage
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection, Result, Row

_LEADERS = 5


class Community(NamedTuple):
    community: int
    size: int
    leading_members: str


def ranking(connection: Connection, run_key: str, measure: str, with_betweenness: bool) -> Result:
    found = connection.query(read_query(__package__, "ranking"), run_key=run_key, measure=measure)
    kept = [at for at, column in enumerate(found.columns) if with_betweenness or column != "betweenness"]
    return Result(
        [{"place": "rank"}.get(c, c) for c in itemgetter(*kept)(found.columns)], map(itemgetter(*kept), found)
    )


def members(connection: Connection, run_key: str) -> Result:
    return connection.query(read_query(__package__, "members"), run_key=run_key)


def summary(rows: Iterable[Row]) -> Iterator[Community]:
    """From the rows of `members`."""
    for community, group in groupby(rows, itemgetter(1)):
        logins = [row[0] for row in group]
        yield Community(community, len(logins), " ".join(logins[:_LEADERS]))


def caveats(connection: Connection, selection: Selection, basis: str | None) -> Iterator[str]:
    """A partition has no basis, and rests on both events and crawls."""
    if basis != Basis.ACTIVITY and not selection.scope.has_period:
        for _, login, _, hops in connection.query(read_query("ghnet", "unfinished_crawls")):
            yield f"The crawl from {login} is unfinished. `ghnet crawl {login} --hops {hops}` goes on with it."
    if basis == Basis.COMMITS:
        unread = [name for (name,) in connection.query(read_query(__package__, "unread"), **selection.parameters())]
        if unread:
            named = ", ".join(unread[:5]) + f" and {len(unread) - 5:,} more" * (len(unread) > 5)
            yield f"Not all contributors are known for {named}: only those who were reached another way count."
    else:
        yield from _gaps(connection, selection)


def _gaps(connection: Connection, selection: Selection) -> Iterator[str]:
    groups = list(connection.query(read_query(__package__, "coverage_keys"), **selection.parameters()))
    days: dict[str, list[LoadedDay]] = {key: [] for key, _, _ in groups}
    for key, *day in connection.query(read_query("ghnet.publish", "coverage"), coverage_keys=list(days)):
        days[key].append(LoadedDay(*day))
    period, short = selection.scope.period, []
    for key, name, count in groups:
        loaded = days[key]
        if loaded and (period.first or loaded[0].day) <= (period.last or loaded[-1].day):
            waves = cut_waves(period, None, loaded)
            [coverage] = measure_coverage(waves, loaded)
            if 20 * (coverage.usable + coverage.assumed) < 19 * coverage.hours:
                short.append((coverage.usable + coverage.assumed, name, count, waves[0], coverage))
    if short:
        _, name, _, wave, coverage = min(short, key=itemgetter(0, 1))
        others = sum(count for _, _, count, _, _ in short) - 1
        yield (
            f"Of the hours of {wave}, {coverage} are usable for {name}"
            + f", and {others:,} more have gaps" * bool(others)
            + ". What happened in the rest is missing, not zero. `ghnet status` shows the gaps."
        )
