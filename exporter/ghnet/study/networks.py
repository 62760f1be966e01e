"""`Study.networks`: networks over time in memory, as listings and as igraph's graphs."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from ghnet.errors import GhnetError, plain_errors
from ghnet.network.findings import ReadNetwork, Summary
from ghnet.network.measures.actors import ActorMeasures, actor_columns
from ghnet.network.measures.waves import MEASURE_TYPES
from ghnet.network.reading import read_networks
from ghnet.network.wave_ties import ties_by_wave
from ghnet.network.waves import refuse_impossible_waves
from ghnet.options import ExportOptions, Roster
from ghnet.options.declaring import AnyPath, as_path
from ghnet.publish.export import write_network
from ghnet.publish.files import wave_row
from ghnet.publish.panel import actor_table
from ghnet.study.command import Command
from ghnet.study.exporting import Choice, keep_files, opened
from ghnet.study.messages.bots import report_bots
from ghnet.study.messages.exports import report_caveats
from ghnet.study.notebooks import html_of
from ghnet.study.reports import Listing, NetworkList
from ghnet.study.stored_rows import StoredRows

if TYPE_CHECKING:
    import igraph

_OF_WAVES = ("wave", "start", "end", "people", "ties", "coverage", "caveats")
_TIE_COLUMNS = {"wave": int, "start": date, "rule": str}
_TIE_COLUMNS |= dict.fromkeys(["source_key", "source_login", "target_key", "target_login"], str)
_WAVE_TYPES = {**MEASURE_TYPES, "jaccard_present": float, **dict.fromkeys(["missing_layers", "release"], str)}


def networks(command: Command, choice: Choice, options: ExportOptions) -> NetworkList:
    refuse_impossible_waves(options)
    with opened(command, choice, options) as source:
        options = source.options
        keep_files(command, options)
        read = read_networks(source.connection, source.repositories, options, source.secret, source.about)
        found = [network.measured() for network in read]
        guesses = source.bot_guesses(summaries := [network.summary() for network in found])
    report_caveats(command, summaries, options)
    report_bots(command, guesses)
    return NetworkList(command.notices, list(map(StudyNetwork, found)))


class StudyNetwork:
    """A network over time, ready to look at or to write. It holds all of its data, and needs no warehouse."""

    def __init__(self, read: ReadNetwork) -> None:
        self._read, self.name, self.subject, self.content = read, read.name, read.subject, read.content

    def __repr__(self) -> str:
        return f"<Network of {self.name}: {len(self.content.waves):,} waves of {len(self.content.nodes):,} nodes>"

    def _repr_html_(self) -> str:
        rows = ([getattr(wave, name) for name in _OF_WAVES] for wave in self.waves)
        hint = "Its tables are actors, actor_waves, ties, waves and measures. graphs() gives igraph's graphs."
        return html_of(repr(self)[1:-1], _OF_WAVES, rows, len(self.waves), [hint])

    @cached_property
    def actors(self) -> Listing:
        """The rows of actors.csv."""
        columns, rows = actor_table(self.content)
        return _listing({name: actor_columns(self.content).get(name, int) for name in columns}, rows)

    @cached_property
    def actor_waves(self) -> Listing:
        """The rows of `ghnet measures --by person`."""
        return _listing(actor_columns(self.content), ActorMeasures(self.content, self._read.measured.by_rule).rows())

    @cached_property
    def ties(self) -> Listing:
        """A row for each wave, rule and tie."""
        options, labels = self.content.options, {node.key: node.label for node in self.content.nodes}
        parts = () if options.is_projection else options.contexts
        weights = [] if options.unweighted else ["weight", *(f"weight_{context}" for context in parts)]
        rows = (
            (
                *(wave.number, wave.first, rule if options.has_rules else None),
                *(tie.source, labels[tie.source], tie.target, labels[tie.target]),
                *(getattr(tie, name) for name in weights),
            )
            for wave, layers in zip(self.content.waves, ties_by_wave(self.content), strict=True)
            for rule, ties in layers.items()
            for tie in ties
        )
        return _listing(_TIE_COLUMNS | dict.fromkeys(weights, int), rows)

    @cached_property
    def waves(self) -> Listing:
        """The rows of waves.csv, without the files' names."""
        rows = [wave_row(*wave, self.content.options) for wave in self._read.waves]
        return _listing({name: _WAVE_TYPES.get(name, int) for name in rows[0]}, ([*row.values()] for row in rows))

    @cached_property
    def measures(self) -> Listing:
        """The rows of measures.csv."""
        return _listing(MEASURE_TYPES, self._read.measures)

    def graphs(self, rule: str | None = None, *, roster: str = "wave") -> list["igraph.Graph"]:
        """One for each wave, as R's `read_graphs` gives them. With a `rule`, only that layer's edges.

        Each has the nodes that are present in its wave. With `roster="study"` all have the same nodes.
        """
        from ghnet.publish.igraphs import wave_graphs

        rules = self.content.options.ties
        if rule and rule not in rules:
            raise GhnetError(f"This network has no {rule!r} ties. Its rules are {', '.join(rules)}.")
        if roster not in list(Roster):
            raise GhnetError(f"roster takes {' or '.join(Roster)}, and not {roster!r}.")
        graphs = list(wave_graphs(self.content, (rule,) if rule else rules, Roster(roster)))
        for graph, wave in zip(graphs, self.waves, strict=True):
            for name in ("start", "end", "complete", "caveats"):
                graph[name] = str(value) if isinstance(value := getattr(wave, name), date) else value
        return graphs

    def write(self, out: AnyPath) -> Summary:
        """Writes the folder that `ghnet export --out` would."""
        with plain_errors():
            return write_network(self._read, as_path(out))


def _listing(columns: Mapping[str, type | None], rows: Iterable[Sequence[object]]) -> Listing:
    return Listing([], StoredRows(list(columns), rows, list(columns.values())))
