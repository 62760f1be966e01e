"""One network's nodes, ties and acts, as every writer of files takes them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import groupby
from operator import add, attrgetter
from typing import NamedTuple

from msgspec import Struct, structs

from ghnet.publish.grouping import in_step
from ghnet.publish.options import KINDS, ExportOptions, Nodes
from ghnet.publish.packed_rows import PackedRows
from ghnet.publish.waves import Wave
from ghnet.warehouse.base import Row


class Tie(Struct, array_like=True, gc=False):
    """A row of ties.sql."""

    network_key: str
    wave: int
    rule: str
    source: str
    target: str
    weight: int
    weight_commit: int
    weight_pull_request: int
    weight_issue: int
    weight_file: int
    commits: int
    """The distinct commits behind the tie, and likewise the next three."""
    pull_requests: int
    issues: int
    files: int
    wrote: int
    """1 if the person wrote the artifact, in the wave in which that counts."""


class Link(Struct, array_like=True, gc=False):
    """An act behind a tie: a row of link_events.sql."""

    network_key: str
    second: int
    wave: int
    sender: str
    receiver: str | None
    """None where a shared rule's act brings only its sender into the artifact."""
    kind: str
    artifact: str | None
    rule: str
    """Empty unless the network is of people alone."""


class Activity(NamedTuple):
    events: int = 0
    pull_requests: int = 0
    is_newcomer: bool = False
    is_core: bool = False
    commits: int = 0


class Scores(NamedTuple):
    """A node's place among one wave's ties under one rule. The defaults are those of a node without a tie."""

    degree: int = 0
    strength: int = 0
    betweenness: float | None = 0.0
    eigenvector: float = 0.0
    clustering: float | None = 0.0
    community: int | None = None


Pair = tuple[str, str]

pair_of = attrgetter("source", "target")
place_of = attrgetter("rule", "source", "target")


@dataclass(slots=True)
class Node:
    key: str
    label: str
    is_bot: bool
    context: str | None
    """None for a person."""
    present: range
    """The waves in which it is present."""
    is_linked: bool = True
    """False for a commit's author who is linked to no account, and whose events are therefore unknown."""
    is_seen_before: bool = False
    is_seen_after: bool = False
    first_second: int = 0
    activity: dict[int, Activity] = field(default_factory=dict)
    """For each wave in which it has a tie or an event."""
    scores: dict[tuple[int, str], Scores] = field(default_factory=dict)
    """For each wave and rule in which it has a tie, unless that wave is a gap."""


@dataclass(frozen=True)
class Network:
    options: ExportOptions
    waves: Sequence[Wave]
    nodes: list[Node]
    """People, then artifacts."""
    ties: PackedRows[Tie]
    acts: PackedRows[Link]
    with_betweenness: Set[str]
    """The rules whose scores have it."""

    @property
    def actors(self) -> list[Node]:
        """The first mode: all the nodes, unless there are both people and artifacts."""
        return [node for node in self.nodes if (node.context is None) != self.options.is_projection]

    def acts_by_rule(self) -> dict[str, int]:
        """Writing an artifact, opening a thread, pushing and changing a file are among `acts`, but are no acts."""
        if self.options.nodes != Nodes.DEVELOPERS:
            return {self.options.ties[0]: sum(act.kind in KINDS for act in self.acts)}
        if not self.options.is_layered:
            return {self.options.ties[0]: len(self.acts)}
        counts = Counter(map(attrgetter("rule"), self.acts))
        return {rule: counts[rule] for rule in self.options.ties}

    def ties_by_wave(self) -> Iterator[list[Tie]]:
        so_far: dict[tuple[str, str, str], Tie] = {}
        for found in in_step(range(len(self.waves)), self.ties, attrgetter("wave")):
            if self.options.cumulative:
                for tie in found:
                    earlier = so_far.get(place_of(tie))
                    so_far[place_of(tie)] = _added(earlier, tie) if earlier else tie
                yield sorted(so_far.values(), key=place_of)
            else:
                yield list(found)


def _added(earlier: Tie, later: Tie) -> Tie:
    one, other = structs.astuple(earlier), structs.astuple(later)
    return Tie(*other[:5], *map(add, one[5:], other[5:]))


def by_rule(ties: Iterable[Tie], rules: Sequence[str]) -> Iterator[tuple[str, list[Tie]]]:
    """One wave's ties under each of the rules."""
    found = {rule: list(run) for rule, run in groupby(ties, attrgetter("rule"))}
    return ((rule, found.get(rule, [])) for rule in rules)


def read_nodes(rows: Iterable[Row], waves: int) -> list[Node]:
    """From one network's rows of node_waves.sql."""
    nodes: list[Node] = []
    for _, key, label, is_bot, context, is_linked, first_wave, last_wave, wave, first_second, *activity in rows:
        if not nodes or nodes[-1].key != key:
            nodes.append(Node(key, label, is_bot, context, range(first_wave, last_wave + 1), is_linked))
        node = nodes[-1]
        if wave < 0:
            node.is_seen_before = True
        elif wave >= waves:
            node.is_seen_after = True
        else:
            node.first_second = node.first_second or first_second
            node.activity[wave] = Activity._make(activity)
    return sorted(nodes, key=lambda node: node.context is not None)
