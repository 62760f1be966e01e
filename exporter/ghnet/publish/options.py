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

    def __post_init__(self) -> None:
        is_static, is_projection = self.every is None, self.nodes == Nodes.ARTIFACTS
        for is_contradiction, message in (
            (is_static and self.cumulative, "--static makes one wave, so --cumulative has nothing to add up"),
            (is_static and self.min_waves > 1, "--static makes one wave, so nobody could meet --min-waves"),
            (is_projection and self.directed, "--nodes artifacts makes links without a direction, unlike --directed"),
            (
                is_projection and self.by_context,
                "--nodes artifacts makes links that span contexts, unlike --by-context",
            ),
        ):
            if is_contradiction:
                raise GhnetError(f"{message}. Leave out one of them.")

    @property
    def hides_times(self) -> bool:
        """Whether no file may give a time finer than the wave. Anyone could match such times against GitHub's."""
        return self.pseudonymise and not self.with_events

    @property
    def is_symmetric(self) -> bool:
        """Whether a tie's two ends are interchangeable. In a two-mode network the person is always first."""
        return not self.directed and self.nodes != Nodes.BOTH


def parse_kinds(typed: Iterable[str]) -> tuple[str, ...]:
    """Kinds of act, in their usual order. A context stands for all of its kinds."""
    words = [word.replace("-", "_") for text in typed for word in re.split(r"[\s,;]+", text.lower()) if word]
    for word in words or [""]:
        if word not in KINDS and word not in CONTEXTS:
            raise GhnetError(
                f"{word!r} is not a kind of act. --kinds takes {', '.join(KINDS)}, or a context: {', '.join(CONTEXTS)}."
            )
    return tuple(kind for kind, context in KINDS.items() if kind in words or context in words)
