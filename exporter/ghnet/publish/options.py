"""What an export is asked for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from ghnet import project
from ghnet.errors import GhnetError
from ghnet.periods import Period

_ACT_KINDS = project.seed("act_kinds")
KINDS = {row["kind"]: row["context"] for row in _ACT_KINDS}
CONTEXTS = tuple(context for _, context in sorted({(int(row["context_order"]), row["context"]) for row in _ACT_KINDS}))
_SHAPES = {row["rule"]: row["shape"] for row in project.seed("tie_rules")}
RULES = tuple(_SHAPES)
SHARED_RULES = frozenset(rule for rule in RULES if _SHAPES[rule] == "shared")
"""Their ties join those who share an artifact, and have no direction."""


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    HALF_YEAR = "half-year"
    YEAR = "year"


class Nodes(StrEnum):
    DEVELOPERS = "developers"
    ARTIFACTS = "artifacts"
    BOTH = "both"
    REPOSITORIES = "repositories"


class Roster(StrEnum):
    STUDY = "study"
    WAVE = "wave"


@dataclass(frozen=True)
class ExportOptions:
    period: Period = field(default_factory=Period)
    every: Unit | None = Unit.MONTH
    """None makes the whole period one wave."""
    cumulative: bool = False
    directed: bool = False
    unweighted: bool = False
    by_context: bool = False
    nodes: Nodes = Nodes.DEVELOPERS
    kinds: tuple[str, ...] = tuple(KINDS)
    bots: bool = False
    min_waves: int = 1
    allow_gaps: bool = False
    pseudonymise: bool = False
    combine: bool = False
    gexf: bool = False
    plot: bool = False
    roster: Roster = Roster.STUDY
    with_events: bool = False
    ties: tuple[str, ...] = RULES[:1]
    betweenness: bool = False
    """Work it out even where that takes long."""

    def __post_init__(self) -> None:
        is_static, nodes = self.every is None, f"--nodes {self.nodes}"
        for is_contradiction, message in (
            (is_static and self.cumulative, "--static makes one wave, so --cumulative has nothing to add up"),
            (is_static and self.min_waves > 1, "--static makes one wave, so nobody could meet --min-waves"),
            (self.is_projection and self.directed, f"{nodes} makes links without a direction, unlike --directed"),
            (self.is_projection and self.by_context, f"{nodes} makes links that span contexts, unlike --by-context"),
            (
                self.nodes != Nodes.DEVELOPERS and self.ties != RULES[:1],
                f"--ties chooses the ties between people, and {nodes} has none",
            ),
        ):
            if is_contradiction:
                raise GhnetError(f"{message}. Leave out one of them.")

    @property
    def is_projection(self) -> bool:
        """Whether the nodes are things that people join, and the people are left out."""
        return self.nodes in (Nodes.ARTIFACTS, Nodes.REPOSITORIES)

    @property
    def is_combined(self) -> bool:
        """Whether all the repositories make one network."""
        return self.combine or self.nodes == Nodes.REPOSITORIES

    @property
    def is_layered(self) -> bool:
        return len(self.ties) > 1

    @property
    def actors(self) -> str:
        """What the first mode's nodes are, in the plural."""
        return self.nodes.value if self.is_projection else "people"

    def has_direction(self, rule: str) -> bool:
        return self.directed and rule not in SHARED_RULES

    @property
    def is_graph_directed(self) -> bool:
        return any(map(self.has_direction, self.ties))

    @property
    def hides_times(self) -> bool:
        """Whether no file may give a time finer than the wave. Anyone could match such times against GitHub's."""
        return self.pseudonymise and not self.with_events

    @property
    def is_symmetric(self) -> bool:
        """Whether a tie's two ends are interchangeable. In a two-mode network the person is always first."""
        return not self.directed and self.nodes != Nodes.BOTH


def _words(typed: Iterable[str]) -> list[str]:
    words = [word.replace("-", "_") for text in typed for word in re.split(r"[\s,;]+", text.lower()) if word]
    return words or [""]


def parse_rules(typed: Iterable[str]) -> tuple[str, ...]:
    """Rules of ties, in their usual order."""
    for word in (words := _words(typed)):
        if word not in RULES:
            raise GhnetError(f"{word!r} is not a rule of ties. --ties takes one or more of {', '.join(RULES)}.")
    return tuple(rule for rule in RULES if rule in words)


def parse_kinds(typed: Iterable[str]) -> tuple[str, ...]:
    """Kinds of act, in their usual order. A context stands for all of its kinds."""
    for word in (words := _words(typed)):
        if word not in KINDS and word not in CONTEXTS:
            raise GhnetError(
                f"{word!r} is not a kind of act. --kinds takes {', '.join(KINDS)}, or a context: {', '.join(CONTEXTS)}."
            )
    return tuple(kind for kind, context in KINDS.items() if kind in words or context in words)
