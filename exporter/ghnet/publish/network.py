"""One network's nodes, ties and acts, as every writer of files takes them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import add, itemgetter

from ghnet.publish.options import ExportOptions
from ghnet.publish.waves import Wave
from ghnet.warehouse.base import Row

Tie = Row
"""A row of ties.sql: network, wave, two keys, weight, weights and artifacts by context, and authorships."""
Act = Row
"""A row of link_events.sql: network, second since 1970, wave, two keys, kind and artifact."""
Pair = tuple[str, str]

pair_of = itemgetter(2, 3)


@dataclass
class Node:
    key: str
    label: str
    is_bot: bool
    context: str | None
    """None for a person."""
    is_seen_before: bool = False
    is_seen_after: bool = False
    first_second: int = 0
    activity: dict[int, tuple[int, int]] = field(default_factory=dict)
    """Events and pull requests opened, in each wave in which it has a tie or an event."""


@dataclass(frozen=True)
class Network:
    options: ExportOptions
    waves: Sequence[Wave]
    nodes: list[Node]
    """People, then artifacts."""
    ties: list[Tie]
    acts: list[Act]

    @property
    def actors(self) -> list[Node]:
        """The first mode: all the nodes, unless there are both people and artifacts."""
        return [node for node in self.nodes if (node.context is None) != (self.options.nodes == "artifacts")]

    def ties_by_wave(self) -> Iterator[list[Tie]]:
        grouped = {wave: list(ties) for wave, ties in groupby(self.ties, itemgetter(1))}
        so_far: dict[Pair, Tie] = {}
        for wave in self.waves:
            ties = grouped.pop(wave.number, [])
            if self.options.cumulative:
                for tie in ties:
                    earlier = so_far.get(pair_of(tie))
                    so_far[pair_of(tie)] = (*tie[:4], *map(add, tie[4:], earlier[4:])) if earlier else tie
                ties = sorted(so_far.values(), key=pair_of)
            yield ties
        assert not grouped, "ties outside every wave"

    def presence(self, node: Node) -> range:
        """The waves between a node's first and last sign in all loaded history. Under --cumulative it never leaves."""
        last = len(self.waves) - 1 if self.options.cumulative or node.is_seen_after else max(node.activity)
        return range(0 if node.is_seen_before else min(node.activity), last + 1)


def read_nodes(rows: Iterable[Row]) -> list[Node]:
    """From one network's rows of node_waves.sql."""
    nodes: list[Node] = []
    for (
        _,
        key,
        label,
        is_bot,
        context,
        is_seen_before,
        is_seen_after,
        wave,
        first_second,
        events,
        pull_requests,
    ) in rows:
        if not nodes or nodes[-1].key != key:
            nodes.append(Node(key, label, is_bot, context, is_seen_after=is_seen_after))
        node = nodes[-1]
        node.is_seen_before |= is_seen_before
        if wave >= 0:
            node.first_second = node.first_second or first_second
            node.activity[wave] = events, pull_requests
    return sorted(nodes, key=lambda node: node.context is not None)
