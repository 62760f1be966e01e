"""One network's nodes, ties and acts, as every writer of files takes them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import add, attrgetter
from typing import NamedTuple

from ghnet.publish.options import ExportOptions
from ghnet.publish.waves import Wave
from ghnet.warehouse.base import Row


class Tie(NamedTuple):
    """A row of ties.sql."""

    network_key: str
    wave: int
    source: str
    target: str
    weight: int
    weight_commit: int
    weight_pull_request: int
    weight_issue: int
    commits: int
    """The distinct commits behind the tie, and likewise the next two."""
    pull_requests: int
    issues: int
    wrote: int
    """1 if the person wrote the artifact, in the wave in which that counts."""


class Link(NamedTuple):
    """An act behind a tie: a row of link_events.sql."""

    network_key: str
    second: int
    wave: int
    sender: str
    receiver: str
    kind: str
    artifact: str | None


Pair = tuple[str, str]

pair_of = attrgetter("source", "target")


@dataclass
class Node:
    key: str
    label: str
    is_bot: bool
    context: str | None
    """None for a person."""
    present: range
    """The waves in which it is present."""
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
    acts: list[Link]

    @property
    def actors(self) -> list[Node]:
        """The first mode: all the nodes, unless there are both people and artifacts."""
        return [node for node in self.nodes if (node.context is None) != (self.options.nodes == "artifacts")]

    def ties_by_wave(self) -> Iterator[list[Tie]]:
        grouped = {wave: list(ties) for wave, ties in groupby(self.ties, attrgetter("wave"))}
        so_far: dict[Pair, Tie] = {}
        for wave in self.waves:
            ties = grouped.pop(wave.number, [])
            if self.options.cumulative:
                for tie in ties:
                    earlier = so_far.get(pair_of(tie))
                    so_far[pair_of(tie)] = Tie._make([*tie[:4], *map(add, tie[4:], earlier[4:])]) if earlier else tie
                ties = sorted(so_far.values(), key=pair_of)
            yield ties
        assert not grouped, "ties outside every wave"


def read_nodes(rows: Iterable[Row], waves: int) -> list[Node]:
    """From one network's rows of node_waves.sql."""
    nodes: list[Node] = []
    for _, key, label, is_bot, context, first_wave, last_wave, wave, first_second, events, pull_requests in rows:
        if not nodes or nodes[-1].key != key:
            nodes.append(Node(key, label, is_bot, context, range(first_wave, last_wave + 1)))
        node = nodes[-1]
        if wave < 0:
            node.is_seen_before = True
        elif wave >= waves:
            node.is_seen_after = True
        else:
            node.first_second = node.first_second or first_second
            node.activity[wave] = events, pull_requests
    return sorted(nodes, key=lambda node: node.context is not None)
