"""The parts of the dbt project that a command can ask for, and the graph of models by which each is built."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

Part = frozenset[str] | str
"""The name of a selector in selectors.yml or of an exposure, or the names of some models."""

CORE, GRAPH, MENTIONS, LIBRARIES = PARTS = ("core", "graph", "mentions", "libraries")
EXPORT, REPORT = "export", "report"


class DbtNode(Struct, frozen=True):
    """A model or a seed. An ephemeral model is none: what it reads counts as read by those that include it."""

    is_seed: bool
    parents: frozenset[str]
    sources: frozenset[str]
    """The landing tables that it reads."""
    moved_by: str
    """The setting that has dbt build it elsewhere than under its own name beside the landing tables, if one does."""


class ModelGraph(Struct, frozen=True):
    nodes: dict[str, DbtNode]
    parts: dict[str, frozenset[str]]
    """The nodes that each selector holds, and those that each exposure names."""

    def nodes_of(self, part: Part) -> frozenset[str]:
        return self.parts[part] if isinstance(part, str) else part

    def nodes_for(self, parts: Sequence[Part]) -> frozenset[str]:
        """Their nodes, and all upstream of those. Whatever reads the graph reads the core too."""
        whole = (*parts, CORE) if GRAPH in parts else parts
        found = new = frozenset[str]().union(*map(self.nodes_of, whole))
        while new := frozenset(parent for name in new for parent in self.nodes[name].parents) - found:
            found |= new
        return found

    def sources_of(self, names: Iterable[str]) -> set[str]:
        return {table for name in names for table in self.nodes[name].sources}

    def named_in(self, sql: str) -> tuple[Part, ...]:
        """The parts whose tables a query names."""
        words = set(re.findall(r"\w+", sql.lower()))
        return tuple(part for part in PARTS if words & self.parts[part])
