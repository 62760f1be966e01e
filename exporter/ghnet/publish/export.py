"""Writing each repository's waves, with a fixed number of queries however many repositories there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ghnet.publish.folder import ExportFolder
from ghnet.publish.graphml import GraphML
from ghnet.publish.options import ExportOptions
from ghnet.publish.repositories import Repository
from ghnet.publish.tables import csv_text
from ghnet.publish.waves import Coverage, LoadedDay, Wave, cut_waves, measure_coverage, refuse_gaps
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection, Result, Row

OUTCOMES = ("tie", "bot", "self", "unknown_author", "unknown_actor")


@dataclass(frozen=True)
class WaveSummary:
    wave: Wave
    coverage: Coverage
    people: int
    ties: int


@dataclass(frozen=True)
class Summary:
    repository: Repository
    folder: Path
    nodes: int
    waves: list[WaveSummary]
    outcomes: dict[str, int]
    records_lost: int


def export(
    connection: Connection, repositories: Sequence[Repository], options: ExportOptions, out: Path
) -> Iterator[Summary]:
    def query(name: str, **parameters: object) -> Result:
        return connection.query(read_query(__package__, name), **parameters)

    coverage_keys = sorted({repository.coverage_key for repository in repositories})
    days = _by_key(query("coverage", coverage_keys=coverage_keys))
    loaded = {key: [LoadedDay(*row) for row in days[key]] for key in coverage_keys}
    waves = cut_waves(options.period, [day for found in loaded.values() for day in found])
    coverages = {key: measure_coverage(waves, found) for key, found in loaded.items()}
    folders = [ExportFolder(out / repository.folder) for repository in repositories]
    for repository, folder in zip(repositories, folders, strict=True):
        if not options.allow_gaps:
            refuse_gaps(repository.name, waves, coverages[repository.coverage_key])
        folder.check(repository.stem, {"waves.csv"}, _subject(repository))

    period = {"first_day": waves[0].first, "last_day": waves[-1].last}
    chosen = {"repository_keys": [repository.key for repository in repositories], **period}
    inputs = _by_key(query("inputs", coverage_keys=coverage_keys, **period))
    acts = _by_key(query("outcomes", **chosen))
    all_nodes = _by_key(query("nodes", **chosen, bots=options.bots))
    all_ties = _in_step(repositories, query("ties", **chosen, bots=options.bots))
    versions = {name: version(name) for name in ("ghnet", "dbt-core")}
    is_simulated = "simulated" in connection.state()

    for repository, folder, ties in zip(repositories, folders, all_ties, strict=True):
        nodes, files = all_nodes[repository.key], inputs[repository.coverage_key]
        outcomes = dict.fromkeys(OUTCOMES, 0) | dict(acts[repository.key])
        with folder:
            summaries = _write_waves(folder, repository, nodes, ties, waves, coverages[repository.coverage_key])
            folder.publish(
                {
                    "versions": versions,
                    "repository": _subject(repository),
                    "simulated": is_simulated,
                    "options": {
                        "from": waves[0].first,
                        "to": waves[-1].last,
                        "bots": options.bots,
                        "allow_gaps": options.allow_gaps,
                    },
                    "acts": {"total": sum(outcomes.values()), "by_outcome": outcomes},
                    "coverage": [
                        {"wave": s.wave.number, **vars(s.coverage), "share": s.coverage.share} for s in summaries
                    ],
                    "records_lost": {name: lost for name, _, _, _, lost, _ in files if lost},
                    "inputs": [
                        {"file": name, "fingerprint": digest, "state": state, "events": events, "records_lost": lost}
                        for name, digest, state, events, lost, _ in files
                    ],
                }
            )
        yield Summary(repository, folder.path, len(nodes), summaries, outcomes, sum(f[4] for f in files if f[5]))


def _write_waves(
    folder: ExportFolder,
    repository: Repository,
    nodes: list[Row],
    ties: list[Row],
    waves: Sequence[Wave],
    coverages: Sequence[Coverage],
) -> list[WaveSummary]:
    graphml, by_wave = GraphML(nodes), _by_key(ties)
    summaries, rows = [], []
    for wave, coverage in zip(waves, coverages, strict=True):
        found, name = by_wave[wave.unit_start], f"{repository.stem}_{wave.number}.graphml"
        folder.write(name, graphml.document(found))
        people = len({key for tie in found for key in tie[:2]})
        summaries.append(WaveSummary(wave, coverage, people, len(found)))
        share = None if coverage.share is None else round(coverage.share, 4)
        rows.append((wave.number, name, wave.first, wave.last, int(wave.is_complete), share, people, len(found)))
    header = ("wave", "file", "start", "end", "complete", "coverage", "people", "ties")
    folder.write("waves.csv", csv_text(header, rows))
    return summaries


def _subject(repository: Repository) -> dict[str, object]:
    return {"name": repository.name, "key": repository.key}


def _by_key(rows: Iterable[Row]) -> defaultdict[object, list[Row]]:
    grouped: defaultdict[object, list[Row]] = defaultdict(list)
    for row in rows:
        grouped[row[0]].append(row[1:])
    return grouped


def _in_step(repositories: Sequence[Repository], rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each repository's rows in turn, from rows in key order, holding one repository at a time."""
    groups = groupby(rows, itemgetter(0))
    key, group = next(groups, (None, iter(())))
    for repository in repositories:
        if repository.key == key:
            yield [row[1:] for row in group]
            key, group = next(groups, (None, iter(())))
        else:
            yield []
