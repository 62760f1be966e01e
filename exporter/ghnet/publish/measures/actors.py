"""The measures of each actor in each wave in which it is present."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ghnet.publish.network import Activity, Network, Node, Scores
from ghnet.publish.options import Nodes
from ghnet.publish.wave_quality import WaveQuality

STANDING = ("is_newcomer", "is_core")
COLUMNS = ("wave", "start", "rule", "key", "login", "events", "commits", *STANDING, *Scores._fields, "caveats")

_UNKNOWN = (None,) * len(Scores._fields)


class ActorMeasures:
    """Gives None for what a gap hides. Ask for the actors in their order, as that numbers each wave's communities."""

    def __init__(self, network: Network, qualities: Sequence[WaveQuality]) -> None:
        options, self._network, self._qualities = network.options, network, qualities
        self.counts_commits = options.uses_history and not options.is_projection
        self._has_events = [options.uses_events or options.is_projection or not q.events.is_gap for q in qualities]
        is_known = [not (options.is_projection or quality.events.is_gap) for quality in qualities]
        self._is_core_known = is_known
        self._is_newcomer_known = [known and q.events.has_past for known, q in zip(is_known, qualities, strict=True)]
        self._untied = {
            (quality.wave.number, rule): _UNKNOWN
            if quality.is_gap(rule)
            else Scores(
                betweenness=0.0 if rule in network.with_betweenness else None,
                clustering=None if options.nodes == Nodes.BOTH else 0.0,
            )
            for quality in qualities
            for rule in options.ties
        }
        self._communities: defaultdict[tuple[int, str], dict[int | None, int]] = defaultdict(dict)

    def knows_events(self, wave: int, is_linked: bool) -> bool:
        return is_linked and self._has_events[wave]

    def standing(self, wave: int, activity: Activity, is_linked: bool) -> tuple[int | None, int | None]:
        return (
            int(activity.is_newcomer) if is_linked and self._is_newcomer_known[wave] else None,
            int(activity.is_core) if is_linked and self._is_core_known[wave] else None,
        )

    def scores(self, wave: int, rule: str, node: Node | None = None) -> Sequence[float | None]:
        """As in `Scores`. Without a node, those of an actor who has no tie."""
        if not (found := node and node.scores.get((wave, rule))):
            return self._untied[wave, rule]
        numbers = self._communities[wave, rule]
        return (*found[:-1], numbers.setdefault(found.community, len(numbers) + 1))

    def rows(self) -> Iterator[tuple[object, ...]]:
        """With the `COLUMNS`."""
        options, actors = self._network.options, self._network.actors
        for quality in self._qualities:
            number, start = quality.wave.number, quality.wave.first
            present = [node for node in actors if number in node.present]
            for rule in options.ties:
                named_rule = rule if options.nodes == Nodes.DEVELOPERS else None
                caveats = quality.under(rule).caveats
                for node in present:
                    activity = node.activity.get(number, Activity())
                    events = activity.events if self.knows_events(number, node.is_linked) else None
                    commits = activity.commits if self.counts_commits else None
                    measures = *self.standing(number, activity, node.is_linked), *self.scores(number, rule, node)
                    yield number, start, named_rule, node.key, node.label, events, commits, *measures, caveats
