"""The measures of each wave and rule: those that SQL gives, and those of the graph. A gap has none."""

import struct
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import accumulate
from typing import NamedTuple, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from ghnet.errors import GhnetError
from ghnet.network.rows import SCORES, Network, Turnover
from ghnet.network.wave_quality import Qualities, WaveQuality, of_all_rules
from ghnet.network.wave_ties import TieChanges, TieValues, changes_by_wave
from ghnet.options import ExportOptions, Nodes
from ghnet.warehouse.base import Row

# Betweenness takes a step for each node and tie of a wave. A hundred million steps take about a second.
USUAL_BETWEENNESS_STEPS = 100_000_000
MAX_BETWEENNESS_STEPS = 200_000_000_000

_PACK_TIE = struct.Struct("3q").pack
# The columns of work.sql, after its network and wave.
OF_WORK = (
    *("contributors", "bus_factor", "core_people", "newcomers"),
    *("median_hours_to_first_response", "median_hours_to_merge", "unanswered_share", "threads_opened", "retention"),
    *("agent_share", "elephant_factor", "affiliated_share"),
)


class WaveMeasures(NamedTuple):
    """A row of measures.csv."""

    wave: int
    start: date
    end: date
    rule: str | None
    directed: int
    coverage: float | None
    caveats: str
    people: int | None = None
    present: int | None = None
    ties: int | None = None
    density: float | None = None
    density_present: float | None = None
    jaccard: float | None = None
    retention: float | None = None
    transitivity: float | None = None
    centralisation: float | None = None
    centralisation_tied: float | None = None
    components: int | None = None
    components_tied: int | None = None
    modularity: float | None = None
    contributors: int | None = None
    newcomers: int | None = None
    bus_factor: int | None = None
    core_people: int | None = None
    median_hours_to_first_response: float | None = None
    median_hours_to_merge: float | None = None
    congruence: float | None = None
    congruence_pairs: int | None = None
    linked_share: float | None = None
    threads_opened: int | None = None
    unanswered_share: float | None = None
    agent_share: float | None = None
    elephant_factor: int | None = None
    affiliated_share: float | None = None
    ties_within_share: float | None = None
    ties_affiliated_share: float | None = None
    relative_wave: int | None = None


MEASURE_TYPES = {name: (*get_args(kind), kind)[0] for name, kind in get_type_hints(WaveMeasures).items()}


@dataclass(frozen=True)
class Measured:
    """All that is known of a network's waves, without its nodes and ties."""

    by_rule: Qualities
    turnovers: Mapping[str, list[Turnover]]
    """By rule. Several rules also have `all`, of the pairs that any of them joins."""
    measures: list[WaveMeasures]

    @property
    def qualities(self) -> list[WaveQuality]:
        return of_all_rules(self.by_rule)

    def waves(self, rule: str | None = None) -> list[tuple[WaveQuality, Turnover]]:
        """Under one rule, or all."""
        rule = rule or ("all" if "all" in self.turnovers else min(self.turnovers))
        return list(zip(self.by_rule[rule], self.turnovers[rule], strict=True))


def rules_with_betweenness(options: ExportOptions, turnovers: Mapping[str, Sequence[Turnover]]) -> set[str]:
    """A rule has it in every wave or in none, so that waves can be compared."""
    # In two modes only the people are counted, and each tie may bring an artifact.
    is_two_mode = options.nodes == Nodes.BOTH
    steps = {
        rule: sum((t.people + t.ties if is_two_mode else t.people) * t.ties for t in turnovers[rule])
        for rule in options.ties
    }
    if not options.betweenness:
        return {rule for rule in options.ties if steps[rule] <= USUAL_BETWEENNESS_STEPS}
    if (total := sum(steps.values())) > MAX_BETWEENNESS_STEPS:
        raise GhnetError(
            f"--betweenness would take {total:,} steps, one for each node and tie of each wave: over the limit of "
            f"{MAX_BETWEENNESS_STEPS:,}. Use shorter waves that are not cumulative, a shorter period or --min-waves 2."
        )
    return set(options.ties)


def measure_network(
    network: Network,
    qualities: Qualities,
    turnovers: Mapping[str, list[Turnover]],
    work: Iterable[Row],
    congruence: Mapping[int, tuple[float, int]],
    ties_within: Iterable[Row],
    with_scores: bool,
) -> tuple[Measured, Network]:
    """The network that it returns has the nodes' `scores`, if they are asked for."""
    # igraph takes half a second to import, which a refused export need not wait for.
    from ghnet.network.measures.graph import WaveGraph

    options, rows, scores = network.options, [], {rule: bytearray() for rule in network.options.ties}
    within = {(rule, wave): shares for _, rule, wave, *shares in ties_within}
    of_work = {wave: dict(zip(OF_WORK, values, strict=True)) for _, wave, *values in work}
    for number, (ties, present) in enumerate(zip(_numbered_ties(network), _present(network), strict=True)):
        for rule, layer in ties.items():
            quality = qualities[rule][number]
            found = dict(of_work.get(number, {}), linked_share=quality.linked_share)
            found["relative_wave"] = quality.wave.relative
            if quality.verdict.is_congruence_known and number in congruence:
                found["congruence"], found["congruence_pairs"] = congruence[number]
            if not quality.verdict.is_gap:
                is_directed, is_two_mode = options.has_direction(rule), options.nodes == Nodes.BOTH
                graph = WaveGraph(layer, present, is_directed, not options.unweighted, is_two_mode)
                found |= turnovers[rule][number]._asdict() | graph.structure()._asdict()
                found["ties_within_share"], found["ties_affiliated_share"] = within.get((rule, number), (None, None))
                if quality.verdict.follows_gap:
                    found["jaccard"] = None
                if with_scores:
                    scores[rule] += graph.scores(number, rule in network.with_betweenness).tobytes()
            rows.append(_row(quality, rule, options, found))
    scored = replace(network, scores={rule: np.frombuffer(found, SCORES) for rule, found in scores.items()})
    return Measured(qualities, turnovers, rows), scored


def _numbered_ties(network: Network) -> Iterator[dict[str, NDArray[np.int64]]]:
    """For each wave and rule, a row of source, target and weight for each tie."""
    number, held = {node.key: node.number for node in network.nodes}, TieValues(b"")

    def rows_after(changes: TieChanges) -> NDArray[np.int64]:
        packed = [_PACK_TIE(number[tie.source], number[tie.target], tie.weight) for tie in changes.ties]
        return np.frombuffer(b"".join(held.after(changes, packed)), np.int64).reshape(-1, 3)

    return ({changes.rule: rows_after(changes) for changes in wave} for wave in changes_by_wave(network))


def _present(network: Network) -> list[int]:
    """The nodes in each wave, of both modes."""
    changes = Counter(node.present.start for node in network.nodes)
    changes.subtract(node.present.stop for node in network.nodes)
    return list(accumulate(changes[wave.number] for wave in network.waves))


def _row(quality: WaveQuality, rule: str, options: ExportOptions, found: Mapping[str, object]) -> WaveMeasures:
    wave, named_rule = quality.wave, rule if options.has_rules else None
    about = (
        wave.number,
        wave.first,
        wave.last,
        named_rule,
        int(options.has_direction(rule)),
        quality.share,
        quality.caveats,
    )
    values = (found.get(name) for name in WaveMeasures._fields[len(about) :])
    return WaveMeasures._make([*about, *(float(f"{v:.9g}") if isinstance(v, float) else v for v in values)])
