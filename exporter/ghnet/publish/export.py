"""Exporting networks, with a fixed number of queries however many repositories there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.publish.files import reserved_names, write_files
from ghnet.publish.folder import ExportFolder
from ghnet.publish.grouping import in_step
from ghnet.publish.manifest import Inputs, exported_acts, manifest_of
from ghnet.publish.network import Network, read_nodes
from ghnet.publish.options import KINDS, ExportOptions, Nodes
from ghnet.publish.pseudonyms import pseudonymised
from ghnet.publish.repositories import Repository
from ghnet.publish.turnover import Turnover
from ghnet.publish.wave_acts import OUTCOMES, read_wave_acts, refuse_unknown_authors
from ghnet.publish.wave_quality import WaveQuality
from ghnet.publish.waves import (
    Coverage,
    LoadedDay,
    Wave,
    cut_waves,
    measure_coverage,
    refuse_gaps,
    refuse_too_few,
    without_stubs,
)
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection, Result, Row

MAX_ARTIFACT_PAIRS = 2_000_000
MAX_NODES = 2_000_000
MAX_NODE_WAVES = 50_000_000


@dataclass(frozen=True)
class Summary:
    folder: Path
    nodes: int
    waves: list[tuple[WaveQuality, Turnover]]
    waves_left_out: list[Wave]
    outcomes: dict[str, int]
    acts_exported: int
    records_lost: int


@dataclass(frozen=True)
class MeasuredWaves:
    waves: list[Wave]
    left_out: list[Wave]
    """The stubs at the ends of the span loaded."""
    coverages: dict[str, list[Coverage]]
    """By coverage key."""


@dataclass(frozen=True)
class _Subject:
    """What one folder is about: a repository, or all of them combined."""

    key: str
    name: str
    stem: str
    path: Path
    repositories: Sequence[Repository]

    @property
    def identity(self) -> dict[str, object]:
        return {"name": self.name, "key": self.key}

    @property
    def coverage_keys(self) -> tuple[str, ...]:
        return tuple(sorted({repository.coverage_key for repository in self.repositories}))


def export(
    connection: Connection,
    repositories: Sequence[Repository],
    options: ExportOptions,
    out: Path,
    secret: bytes = b"",
    provenance: Mapping[str, object] | None = None,
) -> Iterator[Summary]:
    """`secret` keys the pseudonyms, and `provenance` joins each manifest."""
    assert secret or not options.pseudonymise
    subjects = [_Subject(r.key, r.name, r.stem, out / r.folder, [r]) for r in sorted(repositories)]
    if options.combine:
        subjects = [_Subject("combined", "combined", "combined", out / "combined", sorted(repositories))]
    measured = measure_waves(connection, repositories, options)
    waves, coverages = measured.waves, measured.coverages
    for repository in [] if options.allow_gaps else repositories:
        refuse_gaps(repository.name, waves, coverages[repository.coverage_key])
    folders = [ExportFolder(s.path, s.stem, reserved_names(s.stem, options), s.identity) for s in subjects]
    for folder in folders:
        folder.check()
    parameters = _parameters(repositories, options, waves)

    def query(name: str) -> Result:
        return connection.query(read_query(__package__, name), **parameters)

    by_wave = _by_key(query("wave_acts"))
    wave_acts = {subject.key: read_wave_acts(by_wave[subject.key], waves) for subject in subjects}
    for subject in [] if options.allow_gaps else subjects:
        refuse_unknown_authors(subject.name, waves, wave_acts[subject.key], "" if options.combine else subject.name)
    if options.nodes == Nodes.ARTIFACTS:
        _refuse_too_many_pairs(query("artifact_pairs"))
    files, acts, syncs = (_by_key(query(name)) for name in ("inputs", "outcomes", "syncs"))
    # Nodes are counted, before any is fetched, unless the acts are too few to reach a limit. An act brings at most
    # two people, but an artifact needs no act to be a node.
    most = 2 * max((sum(count for *_, count in acts[subject.key]) for subject in subjects), default=0)
    if options.nodes != Nodes.DEVELOPERS or most > min(MAX_NODES, MAX_NODE_WAVES / len(waves)):
        rows = read_query(__package__, "node_waves")
        sizes = connection.query(f"select network_key, count(distinct node_key) from ({rows}) group by 1", **parameters)
        _refuse_too_large(sizes, subjects, len(waves))
    inputs_of = cache(lambda keys: Inputs([row for key in keys for row in files[key]]))
    is_simulated = "simulated" in connection.state()
    names = ("node_waves", "artifact_ties" if options.nodes == Nodes.ARTIFACTS else "ties", "link_events")
    streams = [in_step([subject.key for subject in subjects], query(name)) for name in names]

    for subject, folder, nodes, ties, links in zip(subjects, folders, *streams, strict=True):
        network = Network(options, waves, read_nodes(nodes), ties, links)
        if options.pseudonymise:
            network = pseudonymised(network, secret)
        # A combined wave is only as complete as its least loaded repository.
        found = zip(*(coverages[key] for key in subject.coverage_keys), strict=True)
        worst = [
            min(wave, key=lambda coverage: (coverage.usable + coverage.assumed, coverage.usable)) for wave in found
        ]
        qualities = [
            WaveQuality(wave, coverage, counts, is_cut_short=options.every is not None and not wave.is_complete)
            for wave, coverage, counts in zip(waves, worst, wave_acts[subject.key], strict=True)
        ]
        outcomes = dict.fromkeys(OUTCOMES, 0) | {outcome: count for _, outcome, count in acts[subject.key]}
        about = {"repository": subject.identity, "simulated": is_simulated, **(provenance or {})}
        about["synced_up_to"] = {name: at for r in subject.repositories for _, name, at in syncs[r.key]}
        if options.combine:
            about["repositories"] = [{"name": r.name, "key": r.key} for r in subject.repositories]
        title = f"{len(repositories):,} repositories combined" if options.combine else subject.name
        title += " (simulated data)" * is_simulated
        inputs = inputs_of(subject.coverage_keys)
        with folder:
            turnovers = write_files(folder, subject.stem, title, network, qualities)
            folder.publish(manifest_of(network, about, outcomes, qualities, inputs))
        yield Summary(
            folder=folder.path,
            nodes=len(network.nodes),
            waves=list(zip(qualities, turnovers, strict=True)),
            waves_left_out=measured.left_out,
            outcomes=outcomes,
            acts_exported=exported_acts(network),
            records_lost=inputs.lost_in_period,
        )


def measure_waves(connection: Connection, repositories: Sequence[Repository], options: ExportOptions) -> MeasuredWaves:
    keys = sorted({repository.coverage_key for repository in repositories})
    days = _by_key(connection.query(read_query(__package__, "coverage"), coverage_keys=keys))
    loaded = {key: [LoadedDay(*row[1:]) for row in days[key]] for key in keys}
    waves = cut_waves(options.period, options.every, [day for found in loaded.values() for day in found])
    waves, left_out = without_stubs(waves, options.period)
    refuse_too_few(waves, options.min_waves)
    return MeasuredWaves(waves, left_out, {key: measure_coverage(waves, found) for key, found in loaded.items()})


def _parameters(repositories: Sequence[Repository], options: ExportOptions, waves: Sequence[Wave]) -> dict[str, object]:
    return {
        "repository_keys": [repository.key for repository in repositories],
        "coverage_keys": sorted({repository.coverage_key for repository in repositories}),
        "wave_starts": [wave.first for wave in waves],
        "first_day": waves[0].first,
        "last_day": waves[-1].last,
        "kinds": list(options.kinds),
        "whole_contexts": sorted(set(KINDS.values()) - {KINDS[kind] for kind in KINDS.keys() - options.kinds}),
        "nodes": options.nodes.value,
        **{name: getattr(options, name) for name in ("bots", "combine", "cumulative", "is_symmetric", "min_waves")},
    }


def _refuse_too_many_pairs(largest: Iterable[Row]) -> None:
    for _, login, artifacts, pairs in largest:
        if pairs > MAX_ARTIFACT_PAIRS:
            raise GhnetError(
                f"--nodes artifacts would link {pairs:,} pairs in one network, over the limit of "
                f"{MAX_ARTIFACT_PAIRS:,}: {login} alone joins {artifacts:,} artifacts to each other. "
                "Use shorter waves that are not cumulative, fewer --kinds, or --nodes both, which holds the same facts."
            )


def _refuse_too_large(sizes: Result, subjects: Sequence[_Subject], waves: int) -> None:
    names = {subject.key: subject.name for subject in subjects}
    for key, nodes in sizes:
        if nodes > MAX_NODES:
            raise GhnetError(
                f"{names[key]} has {nodes:,} nodes, over the limit of {MAX_NODES:,}. "
                "Use a shorter period, fewer repositories or --min-waves."
            )
        if nodes * waves > MAX_NODE_WAVES:
            raise GhnetError(
                f"{names[key]} has {nodes:,} nodes, and each of {waves:,} waves would list them all: "
                f"over the limit of {MAX_NODE_WAVES:,}. Use longer waves, a shorter period or --min-waves."
            )


def _by_key(rows: Iterable[Row]) -> Mapping[object, list[Row]]:
    grouped: defaultdict[object, list[Row]] = defaultdict(list)
    for row in rows:
        grouped[row[0]].append(row)
    return grouped
