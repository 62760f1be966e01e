"""The tables that RSiena and event models start from, as lines of text. load.R reads them."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time
from functools import cache, lru_cache
from itertools import chain, compress, islice
from math import ceil
from operator import attrgetter

import numpy as np

from ghnet.network.export_limits import lists_the_absent
from ghnet.network.measures.actors import STANDING, ActorMeasures
from ghnet.network.rows import IDLE, SCORE_NAMES, Activity, Network, Node, Tie
from ghnet.network.wave_quality import Qualities
from ghnet.network.wave_ties import TieChanges, TieValues
from ghnet.options import LINE
from ghnet.publish.tables import Numbers, csv_field, csv_parts, csv_text, lines_that_begin, number_lines

TIES_HEADER = "layer,wave,from_row,to_row,weight,artifacts\n"

_EVENTS_AT_ONCE = 1_000
_DAY_SECONDS = 86_400


def actor_lines(network: Network) -> Iterator[str]:
    return csv_parts(*actor_table(network))


def actor_table(network: Network) -> tuple[list[str], Iterator[Sequence[object]]]:
    header = ["row", "key", "login", "is_bot", "first_wave", "last_wave", "seen_before", "seen_after"]
    if network.options.uses_history:
        header.append("is_linked")

    is_constant = [name not in network.dated for name in network.attributes]

    def values(row: int, node: Node) -> Sequence[object]:
        facts = (
            node.is_bot,
            min(node.activity),
            node.last_active,
            node.is_seen_before,
            node.is_seen_after,
            node.is_linked,
        )
        own = compress(node.values_in(0, len(is_constant)), is_constant) if any(is_constant) else ()
        return *(row, node.key, node.label, *map(int, facts))[: len(header)], *own

    rows = (values(row, node) for row, node in enumerate(network.actors, 1))
    return [*header, *compress(network.attributes, is_constant)], rows


def attribute_lines(network: Network) -> Iterator[str]:
    """A CSV file does not say which of its columns are text."""
    rows = [
        (name, "text" if kind == "string" else "number", "actor_waves.csv" if name in network.dated else "actors.csv")
        for name, kind in network.attributes.items()
    ]
    return csv_parts(("attribute", "type", "table"), rows)


def artifact_lines(network: Network) -> Iterator[str]:
    artifacts = enumerate((node for node in network.nodes if node.context), 1)
    return csv_parts(("row", "key", "label", "context"), ((row, a.key, a.label, a.context) for row, a in artifacts))


class TieLines:
    """Those of ties.csv. One rule has the layer `all` and the contexts. Several are a layer each, split on request."""

    def __init__(self, network: Network) -> None:
        self._options, self._held = network.options, TieValues("")
        people, artifacts = [n for n in network.nodes if not n.context], [n for n in network.nodes if n.context]
        self._rows = {node.key: row for mode in (people, artifacts) for row, node in enumerate(mode, 1)}

    def of(self, wave: int, changes: TieChanges) -> Iterator[str]:
        """A text for each layer. The waves must come in order."""
        pairs = [(self._rows[tie.source], self._rows[tie.target]) for tie in changes.ties]
        for layer, counts in self._layers(changes.rule, changes.ties):
            weighed = [(1, artifacts) for _, artifacts in counts] if self._options.unweighted else counts
            lines = number_lines([pair + values for pair, values in zip(pairs, weighed, strict=True)])
            lines = [line if weight else "" for line, (weight, _) in zip(lines, counts, strict=True)]
            yield lines_that_begin((layer, wave), list(filter(None, self._held.after(changes, lines, layer))))

    def _layers(self, rule: str, ties: Sequence[Tie]) -> Iterator[tuple[str, list[tuple[int, int | None]]]]:
        """Each layer's name, and each tie's weight and artifacts in it."""
        options, name = self._options, rule if self._options.is_layered else "all"
        if options.is_projection:
            yield name, [(tie.weight, None) for tie in ties]
        else:
            yield name, [(tie.weight, tie.commits + tie.pull_requests + tie.issues + tie.files) for tie in ties]
        if len(options.contexts) > 1 and (options.by_context or not options.is_layered):
            for context in options.contexts:
                name = f"{rule}_{context}" if options.is_layered else context
                yield name, list(map(attrgetter(f"weight_{context}", f"{context}s"), ties))


def actor_wave_lines(network: Network, qualities: Qualities) -> Iterator[str]:
    """A text for each actor.

    Most lines are of an actor who is idle or absent, and are made once for each wave. DuckDB's COPY and Arrow's
    writer format every line, and take several times as long for weekly waves.
    """
    rules, measures, waves = network.options.ties, ActorMeasures(network, qualities), range(len(network.waves))
    header = ["wave", "present", "events", "pull_requests_opened", "activity", *STANDING]
    header += [f"{name}_{rule}" if len(rules) > 1 else name for rule in rules for name in SCORE_NAMES]
    if measures.counts_commits:
        header.append("commits")
    is_dated = [name in network.dated for name in network.attributes]
    yield csv_text(["row", "key", *header, *compress(network.attributes, is_dated)], [])
    untied = [tuple(chain.from_iterable(measures.untied(wave, rule) for rule in rules)) for wave in waves]

    @lru_cache(100_000)
    def before_and_after_scores(wave: int, activity: Activity, is_linked: bool) -> tuple[Numbers, Numbers]:
        *did, commits = measures.participation(wave, activity, is_linked)
        return (wave, 1, *did), (commits,) if measures.counts_commits else ()

    def values(wave: int, activity: Activity, is_linked: bool, scores: Numbers | None) -> Numbers:
        before, after = before_and_after_scores(wave, activity, is_linked)
        return before + (scores or untied[wave]) + after

    idle = cache(lambda is_linked: number_lines([values(wave, IDLE, is_linked, None) for wave in waves]))
    listed = waves if lists_the_absent(len(network.nodes), len(waves)) else ()
    absent = number_lines([(wave, 0, 0, 0, 0, *(None for _ in header[5:])) for wave in listed])
    for row, (node, scores) in enumerate(zip(network.actors, measures.scores_by_actor(), strict=True), 1):
        start, stop = node.present.start, node.present.stop
        lines = idle(node.is_linked)[start:stop]
        # In cumulative waves a node keeps its ties when it is no longer active.
        busy = node.activity.keys() | scores.keys()
        own = number_lines([values(w, node.activity.get(w, IDLE), node.is_linked, scores.get(w)) for w in busy])
        for wave, line in zip(busy, own, strict=True):
            lines[wave - start] = line
        lines, first = absent[:start] + lines + absent[stop:], 0 if absent else start
        for part, own_values in node.spells(range(first, first + len(lines)), len(is_dated)):
            yield lines_that_begin(
                (row, node.key), lines[part.start - first : part.stop - first], compress(own_values, is_dated)
            )


def composition_lines(network: Network) -> Iterator[str]:
    """RSiena observes wave k, counted from 1, at time k. What happens during it lies between k - 1 and k."""
    for node in network.actors:
        present = node.present
        entry = present.start + _share_of_wave_before(network, node) if present.start else 1
        yield f"{round(entry, 2):.10g} {min(present.stop + 0.5, len(network.waves)):.10g}\n"


def _share_of_wave_before(network: Network, node: Node) -> float:
    """Rounded up to a hundredth, so that an entry never falls on the observation before."""
    if network.options.hides_times:
        return 0.5
    wave = network.waves[min(node.activity)]
    seconds = node.first_second - _epoch_second(wave.first) + 1
    return ceil(100 * seconds / (((wave.last - wave.first).days + 1) * _DAY_SECONDS)) / 100


def event_lines(network: Network) -> Iterator[str]:
    has_weights = LINE in network.options.ties
    yield f"sequence,time,seconds,wave,sender,receiver,kind,artifact,rule{',weight' * has_weights}\n"
    start, acts, field, sequence = _epoch_second(network.waves[0].first), iter(network.acts), cache(csv_field), 0
    while batch := list(islice(acts, _EVENTS_AT_ONCE)):
        seconds = np.array([act.second for act in batch]).astype("datetime64[s]")
        for act, at in zip(batch, np.datetime_as_string(seconds, timezone="UTC").tolist(), strict=True):
            sequence += not act.is_repeat
            yield (
                f"{sequence},{at},{act.second - start},{act.wave},{field(act.sender)},{field(act.receiver)},"
                f"{act.kind},{field(act.artifact)},{act.rule}{f',{act.weight}' if has_weights else ''}\n"
            )


def _epoch_second(day: date) -> int:
    return int(datetime.combine(day, time(0), UTC).timestamp())
