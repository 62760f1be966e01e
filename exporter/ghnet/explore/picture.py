"""From ties to what the page draws."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from ghnet.explore.cache import WarehouseCache
from ghnet.explore.layout import lay_out, radii
from ghnet.publish.graph.documents import Document


class DrawnTie(NamedTuple):
    source: str
    target: str
    weight: float
    kind: str = ""
    """Weights of one kind can be compared."""


@dataclass
class DrawnNode:
    key: str
    label: str
    kind: str
    """person, bot, repository, language, or other for a value that is none of them."""
    pagerank: float | None = None
    community: int | None = None
    x: float = 0.5
    y: float = 0.5
    radius: float = 6
    role: str | None = None
    """In a wave: core, periphery or newcomer."""
    group: str | None = None
    """Their organisation, or their value of the attribute, by which the picture is coloured."""


@dataclass
class Picture:
    nodes: list[DrawnNode]
    ties: list[DrawnTie]
    left_out: int
    is_directed: bool = False
    focus: list[str] = field(default_factory=list)
    idle: list[tuple[float, float]] = field(default_factory=list)
    """Where those stand who have no tie in this wave."""
    cut: list[tuple[float, float]] = field(default_factory=list)
    """And those whose ties in it were all left out."""
    groups: list[str] = field(default_factory=list)
    """Those that have a colour, in the order of the colours."""

    def graphml(self) -> Iterator[str]:
        attributes = {"kind": "string", "pagerank": "double", "community": "long", "x": "double", "y": "double"}
        attributes |= {"role": "string", "group": "string"}
        nodes = [
            (n.key, n.label, n.kind, n.pagerank, n.community, n.x * 900, n.y * -440, n.role, n.group)
            for n in self.nodes
        ]
        of_ties = {"weight": "double", "kind": "string"}
        return Document(attributes, lambda: nodes, of_ties, lambda: self.ties, self.is_directed).graphml()


def strongest(ties: Iterable[DrawnTie], count: int) -> list[DrawnTie]:
    """The kinds take turns."""
    kinds = defaultdict[str, list[DrawnTie]](list)
    for tie in sorted(ties, key=lambda tie: (-tie.weight, tie)):
        kinds[tie.kind].append(tie)
    return list(islice(filter(None, chain(*zip_longest(*(kinds[kind] for kind in sorted(kinds))))), count))


def nodes_of(
    cache: WarehouseCache, ties: Sequence[DrawnTie], pagerank: Mapping[str, float]
) -> tuple[list[DrawnNode], list[DrawnTie]]:
    """An end may be a key or a name. The ties that come back have keys."""
    ends = sorted({end for tie in ties for end in tie[:2]})
    nodes, names, communities = {}, defaultdict[str, list[DrawnNode]](list), cache.communities()
    for key, label, kind in cache.rows("nodes", ends=ends) if ends else []:
        nodes[key] = DrawnNode(key, label, kind, pagerank.get(key), communities.get(key))
        names[label].append(nodes[key])
    # A name that several have says too little to choose one.
    found = {
        end: nodes.get(end) or (names[end][0] if len(names[end]) == 1 else DrawnNode(end, end, "other")) for end in ends
    }
    keyed = [DrawnTie(found[source].key, found[target].key, weight, kind) for source, target, weight, kind in ties]
    return list({node.key: node for node in found.values()}.values()), keyed


def size(nodes: Sequence[DrawnNode], largest: float, count: int) -> None:
    """Repositories and languages have no influence, and are all of one size."""
    influence = [largest / 9 if node.kind in ("repository", "language") else node.pagerank or 0 for node in nodes]
    for node, radius in zip(nodes, radii(influence, largest, count).tolist(), strict=True):
        node.radius = round(radius, 1)


def places(keys: Sequence[str], ties: Sequence[DrawnTie], room: Sequence[float]) -> dict[str, tuple[float, float]]:
    number = {key: at for at, key in enumerate(keys)}
    # The bytes of a language would outweigh everything.
    weights = [3 if tie.kind == "contains" else tie.weight for tie in ties]
    found = lay_out([(number[tie.source], number[tie.target]) for tie in ties], weights, np.array(room))
    return {key: (x, y) for key, (x, y) in zip(keys, found.round(4).tolist(), strict=True)}


def picture(
    cache: WarehouseCache,
    ties: Sequence[DrawnTie],
    left_out: int,
    pagerank: Mapping[str, float],
    fixed: Mapping[str, tuple[float, float]] = {},
) -> Picture:
    nodes, ties = nodes_of(cache, ties, pagerank)
    size(nodes, max((node.pagerank or 0 for node in nodes), default=0) or 1, len(nodes))
    # A hub is always named, and needs room for that.
    degrees = Counter(end for tie in ties for end in tie[:2])
    room = [1.5 * node.radius + 4 + min(4 * (degrees[node.key] - 1) ** 0.5, 45) for node in nodes]
    where = fixed or places([node.key for node in nodes], ties, room)
    for node in nodes:
        node.x, node.y = where[node.key]
    return Picture(nodes, ties, left_out)
