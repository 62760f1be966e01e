"""What a report shows of some repositories, taken together. Each number is a column of a mart, for these waves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ghnet.network.histories import refuse_without_events
from ghnet.network.network_queries import NetworkQueries
from ghnet.network.reading import Detail, read_networks
from ghnet.network.repositories import Repository
from ghnet.network.rows import Network
from ghnet.network.wave_quality import WaveQuality
from ghnet.network.waves import Wave, day_of, loaded_spans, waves_for
from ghnet.options import ExportOptions
from ghnet.warehouse.base import Connection

_USUAL_WAVES = 24
"""Without a first day, the report has at most these latest ones."""
_MEASURES = frozenset({"contributors"})
"""One of those of work.sql brings them all, and the costly others are not needed."""


@dataclass(frozen=True)
class Health:
    repositories: Sequence[Repository]
    network: Network
    qualities: Sequence[WaveQuality]
    values: Sequence[Mapping[str, Any]]
    """For each wave, by column. Those of `thread_months` begin with their context, as `issue_opened` does."""
    by_repository: Mapping[str, Sequence[Mapping[str, Any]]]
    """In a cohort, each repository's rows of work.sql, by its key."""
    waves_left_out: Sequence[Wave]
    loaded_from: date
    is_simulated: bool


def read_health(
    connection: Connection, repositories: Sequence[Repository], options: ExportOptions, secret: bytes
) -> Health:
    refuse_without_events(repositories)
    options = replace(options, combine=len(repositories) > 1, allow_gaps=True)
    if not options.period.first and len(loaded := waves_for(connection, repositories, options)[0]) > _USUAL_WAVES:
        options = replace(options, period=replace(options.period, first=loaded[-_USUAL_WAVES].first))
    [found] = read_networks(connection, repositories, options, secret, detail=Detail.WAVES, measures=_MEASURES)
    read = found.measured()
    waves, qualities = read.content.waves, read.measured.qualities
    queries = NetworkQueries(connection, repositories, options, {read.subject.key: waves})
    values = [
        row._asdict() | {"commits": quality.commits and quality.commits.total}
        for row, quality in zip(read.measures, qualities, strict=True)
    ]
    for row in queries.rows("first_authors").dicts():
        values[row["wave"]] |= row
    for row in queries.rows("backlog").dicts():
        values[row["wave"]] |= {f"{row['context']}_{name}": value for name, value in row.items()}
    by_repository: dict[str, list[dict[str, Any]]] = {}
    if options.combine:
        apart = {repository.key: waves for repository in repositories}
        for row in replace(queries, options=replace(options, combine=False), waves=apart).rows("work").dicts():
            by_repository.setdefault(row["network_key"], []).append(row)
    spans = loaded_spans(connection, [repository.coverage_key for repository in repositories]).values()
    first_day = day_of(min((span[0] for span in spans), default=waves[0].first_hour))
    facts = read.waves_left_out, first_day, bool(read.about["simulated"])
    return Health(repositories, read.content, qualities, values, by_repository, *facts)
