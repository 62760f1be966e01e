"""Reading networks over time and exporting them, with a fixed number of queries however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.publish.coverage import Coverage, measure_coverage, refuse_gaps
from ghnet.publish.export_limits import refuse_too_large
from ghnet.publish.grouping import in_step
from ghnet.publish.manifest import Inputs
from ghnet.publish.measures.waves import Measured, measure_network, rules_with_betweenness
from ghnet.publish.network import Link, Network, Tie, read_nodes
from ghnet.publish.options import KINDS, RULES, SHARED_RULES, ExportOptions, Nodes
from ghnet.publish.packed_rows import PackedRows
from ghnet.publish.pseudonyms import pseudonymised
from ghnet.publish.repositories import Repository
from ghnet.publish.study_network import NetworkSubject, StudyNetwork, Summary
from ghnet.publish.turnover import read_turnovers
from ghnet.publish.wave_acts import (
    OUTCOMES,
    WaveActs,
    read_wave_acts,
    refuse_unknown_authors,
    refuse_unknown_conversations,
)
from ghnet.publish.wave_quality import WaveQuality
from ghnet.publish.waves import Wave, cut_waves, refuse_too_few, without_stubs
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection, Result, Row


class Detail(Enum):
    """How much of a network is read. Only one with its acts can be written."""

    WAVES = auto()
    ACTORS = auto()
    ACTS = auto()


@dataclass(frozen=True)
class MeasuredWaves:
    waves: list[Wave]
    left_out: list[Wave]
    """The stubs at the ends of the span loaded."""
    coverages: dict[str, list[Coverage]]
    """By coverage key."""


def export(
    connection: Connection,
    repositories: Sequence[Repository],
    options: ExportOptions,
    out: Path,
    secret: bytes = b"",
    provenance: Mapping[str, object] | None = None,
) -> Iterator[Summary]:
    """Writes nothing unless every network and every folder will do."""
    folders = [subject.folder_in(out, options) for subject in _subjects(repositories, options)]
    for folder in folders:
        folder.check()
    networks = read_networks(connection, repositories, options, secret, provenance)
    for network, folder in zip(networks, folders, strict=True):
        yield network.write_into(folder)


def read_networks(
    connection: Connection,
    repositories: Sequence[Repository],
    options: ExportOptions,
    secret: bytes = b"",
    provenance: Mapping[str, object] | None = None,
    detail: Detail = Detail.ACTS,
) -> Iterator[StudyNetwork]:
    """Refuses before it gives the first. `secret` keys the pseudonyms, and `provenance` joins each manifest."""
    assert secret or not options.pseudonymise
    subjects, measured = _subjects(repositories, options), measure_waves(connection, repositories, options)
    waves, parameters = measured.waves, _parameters(repositories, options, measured.waves)

    def query(name: str, **more: object) -> Result:
        return connection.query(read_query(__package__, name), **parameters, **more)

    for repository in [] if options.allow_gaps else repositories:
        refuse_gaps(repository, waves, measured.coverages[repository.coverage_key])
    files, acts, syncs, by_wave = (_by_key(query(name)) for name in ("inputs", "outcomes", "syncs", "wave_acts"))
    wave_acts = {subject.key: read_wave_acts(by_wave[subject.key], waves, options) for subject in subjects}
    for subject in [] if options.allow_gaps else subjects:
        refuse_unknown_authors(subject.name, waves, wave_acts[subject.key], "" if options.combine else subject.name)
        refuse_unknown_conversations(subject.name, waves, wave_acts[subject.key])
    most_acts = max((sum(count for *_, count in rows) for rows in acts.values()), default=0)
    refuse_too_large(query, options, {subject.key: subject.name for subject in subjects}, len(waves), most_acts)
    turnovers = {key: read_turnovers(rows) for key, rows in _by_key(query("turnover")).items()}
    with_betweenness = {key: rules_with_betweenness(options, found) for key, found in turnovers.items()}

    inputs_of = cache(lambda keys: Inputs([row for key in keys for row in files[key]]))
    is_simulated = "simulated" in connection.state()
    results = [*map(query, ("work", "node_waves", "ties")), query("link_events") if detail == Detail.ACTS else ()]
    streams = [in_step([subject.key for subject in subjects], result) for result in results]
    for subject, work, nodes, ties, links in zip(subjects, *streams, strict=True):
        rows = read_nodes(nodes, len(waves)), PackedRows(Tie, ties), PackedRows(Link, links)
        network = Network(options, waves, *rows, with_betweenness[subject.key])
        about = {"repository": subject.identity, "simulated": is_simulated, **(provenance or {})}
        about["synced_up_to"] = {name: at for r in subject.repositories for _, name, at in syncs[r.key]}
        if options.is_combined:
            about["repositories"] = [{"name": r.name, "key": r.key} for r in subject.repositories]
        qualities = list(_qualities(subject, measured, wave_acts[subject.key], options))
        measures = list(measure_network(network, qualities, turnovers[subject.key], work, detail != Detail.WAVES))
        yield StudyNetwork(
            subject=subject,
            content=pseudonymised(network, secret) if options.pseudonymise else network,
            measured=Measured(qualities, turnovers[subject.key], measures),
            waves_left_out=measured.left_out,
            outcomes=dict.fromkeys(OUTCOMES, 0) | {outcome: count for _, outcome, count in acts[subject.key]},
            acts_by_rule=network.acts_by_rule(),
            inputs=inputs_of(subject.coverage_keys),
            about=about,
        )


def measure_waves(connection: Connection, repositories: Sequence[Repository], options: ExportOptions) -> MeasuredWaves:
    keys = sorted({repository.coverage_key for repository in repositories})
    waves, left_out = without_stubs(cut_waves(connection, options.period, options.every, keys), options.period)
    refuse_too_few(waves, options.min_waves)
    return MeasuredWaves(waves, left_out, measure_coverage(connection, waves, options.every, keys))


def _subjects(repositories: Sequence[Repository], options: ExportOptions) -> list[NetworkSubject]:
    if options.nodes == Nodes.REPOSITORIES and len(repositories) < 2:
        raise GhnetError(
            "--nodes repositories needs two repositories or more. Name them, or pass --top or --repos-file."
        )
    if options.is_combined:
        name = "repositories" if options.nodes == Nodes.REPOSITORIES else "combined"
        return [NetworkSubject("combined", name, name, name, sorted(repositories))]
    return [NetworkSubject(r.key, r.name, r.stem, r.folder, [r]) for r in sorted(repositories)]


def _qualities(
    subject: NetworkSubject, measured: MeasuredWaves, acts: Sequence[WaveActs], options: ExportOptions
) -> Iterator[WaveQuality]:
    by_wave = zip(*(measured.coverages[key] for key in subject.coverage_keys), strict=True)
    for wave, coverages, counts in zip(measured.waves, by_wave, acts, strict=True):
        # A combined wave is only as complete as its least loaded repository.
        worst = min(coverages, key=lambda coverage: (coverage.usable + coverage.assumed, coverage.usable))
        worst = worst._replace(has_past=all(coverage.has_past for coverage in coverages))
        yield WaveQuality(wave, worst, counts, is_cut_short=options.every is not None and not wave.is_complete)


def _parameters(repositories: Sequence[Repository], options: ExportOptions, waves: Sequence[Wave]) -> dict[str, object]:
    return {
        "repository_keys": [repository.key for repository in repositories],
        "coverage_keys": sorted({repository.coverage_key for repository in repositories}),
        "unit": options.every,
        "first_wave": waves[0].calendar_number,
        "last_wave": waves[-1].number,
        "first_day": waves[0].first,
        "last_day": waves[-1].last,
        "kinds": list(options.kinds),
        "whole_contexts": sorted(set(KINDS.values()) - {KINDS[kind] for kind in KINDS.keys() - options.kinds}),
        "nodes": options.nodes.value,
        "combine": options.is_combined,
        "ties": list(options.ties),
        "directed_rules": [rule for rule in RULES if rule not in SHARED_RULES],
        "shared_rules": [rule for rule in options.ties if rule in SHARED_RULES],
        **{name: getattr(options, name) for name in ("bots", "cumulative", "min_waves")},
        **{name: getattr(options, name) for name in ("is_layered", "is_projection", "is_symmetric")},
    }


def _by_key(rows: Iterable[Row]) -> Mapping[object, list[Row]]:
    grouped: defaultdict[object, list[Row]] = defaultdict(list)
    for row in rows:
        grouped[row[0]].append(row)
    return grouped
