"""The options that define a network, which `export`, `run`, `measures` and `networks` take."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from ghnet.errors import GhnetError
from ghnet.inputs.lengths import Length
from ghnet.inputs.periods import Period
from ghnet.options.declaring import Group, Option
from ghnet.options.shared import Bots, FromAndTo
from ghnet.options.waves import (
    Around,
    Breaks,
    WaveStep,
    length_of,
    refuse_first,
    wave_breaks,
    wave_length,
    waves_around,
)
from ghnet.options.waves import Unit as Unit
from ghnet.workspace import project
from ghnet.workspace.path_patterns import parse_leave_out

if TYPE_CHECKING:
    from ghnet.inputs.attributes import AttributeSheet

_ACT_KINDS = project.seed("act_kinds")
KINDS = {row["kind"]: row["context"] for row in _ACT_KINDS}
CONTEXTS = tuple(context for _, context in sorted({(int(row["context_order"]), row["context"]) for row in _ACT_KINDS}))
FILE = "file"
"""A rule of ties that the git history gives, and the kind and context of a change to a file."""
LINE = "line"
_RULES = project.seed("tie_rules")
RULES = tuple(row["rule"] for row in _RULES)
HISTORY_RULES = frozenset(row["rule"] for row in _RULES if row["origin"] == "history")
SHARED_RULES = frozenset(row["rule"] for row in _RULES if row["shape"] == "shared")
"""Their ties join those who share an artifact, and have no direction."""


class Nodes(StrEnum):
    DEVELOPERS = "developers"
    ARTIFACTS = "artifacts"
    BOTH = "both"
    REPOSITORIES = "repositories"
    ORGANISATIONS = "organisations"


class Core(StrEnum):
    CONTRIBUTIONS = "contributions"
    COMMITS = "commits"
    DEGREE = "degree"


class Roster(StrEnum):
    STUDY = "study"
    WAVE = "wave"


def _words(typed: Iterable[str]) -> list[str]:
    words = [word.replace("-", "_") for text in typed for word in re.split(r"[\s,;]+", text.lower()) if word]
    return words or [""]


def _parse_rules(typed: Iterable[str]) -> tuple[str, ...]:
    """Rules of ties, in their usual order."""
    for word in (words := _words(typed)):
        if word not in RULES:
            raise GhnetError(f"{word!r} is not a rule of ties. --ties takes one or more of {', '.join(RULES)}.")
    return tuple(rule for rule in RULES if rule in words)


def parse_kinds(typed: Iterable[str]) -> tuple[str, ...]:
    """Kinds of act, in their usual order. A context stands for all of its kinds."""
    for word in (words := _words(typed)):
        if word not in (*KINDS, *CONTEXTS, FILE):
            raise GhnetError(
                f"{word!r} is not a kind of act. --kinds takes {', '.join(KINDS)}, {FILE}, "
                f"or a context: {', '.join(CONTEXTS)}."
            )
    return tuple(kind for kind, context in (KINDS | {FILE: FILE}).items() if kind in words or context in words)


def attribute_sheet(
    attributes: Annotated[
        Path | None,
        Option("People's attributes: `login`, optional `from` and `to`, and your columns.", "FILE", after="core"),
    ] = None,
) -> "AttributeSheet | None":
    if attributes is None:
        return None
    # Imported here, since `--help` needs no library for sheets and compressed files.
    from ghnet.inputs.attributes import read_attributes

    return read_attributes(attributes)


@dataclass(frozen=True)
class ExportOptions:
    """An export's manifest lists these fields, in this order."""

    period: FromAndTo = field(default_factory=Period)
    every: Annotated[Unit | Length | None, Group(wave_length)] = Unit.MONTH
    """None makes the whole period one wave, unless there are `breaks`."""
    cumulative: Annotated[bool, Option("Each wave also holds all earlier ones.")] = False
    directed: Annotated[bool, Option("Edges run from the actor to the author, or to whoever is answered.")] = False
    unweighted: Annotated[bool, Option("Leave out the weights.")] = False
    by_context: Annotated[bool, Option("One edge each for commits, issues and pull requests.", files_only=True)] = False
    nodes: Annotated[Nodes, Option("People, their work, both, repositories or organisations.")] = Nodes.DEVELOPERS
    kinds: Annotated[
        tuple[str, ...],
        Option("Only these kinds of act or contexts. `file` adds files.", "KIND,...", parse=parse_kinds),
    ] = tuple(KINDS)
    bots: Bots = False
    min_waves: Annotated[int, Option("Only people with a tie in N waves or more.", least=1)] = 1
    allow_gaps: Annotated[bool, Option("Export waves that lack most hours or most authors.")] = False
    pseudonymise: Annotated[bool, Option("Replace people and artifacts by keyed hashes.")] = False
    combine: Annotated[bool, Option("Make one network across the repositories.")] = False
    gexf: Annotated[bool, Option("Also write a dynamic GEXF file, for Gephi's timeline.", files_only=True)] = False
    plot: Annotated[bool, Option("Also draw the waves and their measures.")] = False
    roster: Annotated[
        Roster, Option("`wave` leaves the absent out of each GraphML file.", files_only=True, after="with_events")
    ] = Roster.STUDY
    with_events: Annotated[
        bool,
        Option(
            "Keep times and exact counts beside pseudonyms, although they give them away.",
            files_only=True,
            after="pseudonymise",
        ),
    ] = False
    ties: Annotated[
        tuple[str, ...],
        Option(f"Any of {', '.join(RULES)}.", "RULE,...", parse=_parse_rules, usual=RULES[0], after="cumulative"),
    ] = RULES[:1]
    betweenness: Annotated[bool, Option("Work out betweenness even in a large network.", after="combine")] = False
    leave_out: Annotated[
        tuple[str, ...],
        Option(
            "Files to ignore: lock, vendored, or such as docs/.", "PATTERN,...", parse=parse_leave_out, after="kinds"
        ),
    ] = ()
    step: WaveStep = None
    breaks: Annotated[Breaks | None, Group(wave_breaks)] = None
    around: Annotated[Around | None, Group(waves_around)] = None
    active_only: Annotated[
        bool, Option("Only ties between people who both contributed or committed in the wave.", after="min_waves")
    ] = False
    core: Annotated[
        Core | None,
        Option("What makes `is_core`.", usual="contributions, or commits for files alone", after="active_only"),
    ] = None
    attributes: Annotated["AttributeSheet | None", Group(attribute_sheet)] = None

    def __post_init__(self) -> None:
        is_static, nodes, setter = self.is_static, f"--nodes {self.nodes}", "--breaks" if self.breaks else "--static"
        has_length = self.every is not None and not self.breaks
        are_acts = {length_of(length).measure == "acts" for length in (self.every, self.step) if length}
        refuse_first(
            (self.step and not has_length, f"{setter} sets the waves, so --step has none to slide"),
            (self.around and not has_length, f"{setter} and --around both set the waves"),
            (len(are_acts) > 1, "Only one of --every and --step counts acts, and both or neither must"),
            (self.step and self.cumulative, "--step makes waves overlap, so --cumulative would count acts twice"),
            (is_static and self.cumulative, "--static makes one wave, so --cumulative has nothing to add up"),
            (is_static and self.min_waves > 1, "--static makes one wave, so nobody could meet --min-waves"),
            (self.is_projection and self.directed, f"{nodes} makes links without a direction, unlike --directed"),
            (self.is_projection and self.by_context, f"{nodes} makes links that span contexts, unlike --by-context"),
            (
                not self.has_rules and self.ties != RULES[:1],
                f"--ties chooses the ties between people, and {nodes} has none",
            ),
        )

    def refuse_idle_choices(self) -> None:
        """An option that could not change the network is a mistake, and must not pass for having worked."""
        is_of_people, chooses_acts = self.has_rules, bool(KINDS.keys() & self.kinds)
        if is_of_people and FILE in self.kinds and not self.uses_history:
            raise GhnetError("--kinds file makes files nodes. Add --nodes both, or join people with --ties file.")
        if self.leave_out and not (self.uses_history or is_of_people):
            raise GhnetError(f"--leave-out names files, and --nodes {self.nodes} has none without --kinds file.")
        refuse_first(
            (self.uses_events and not chooses_acts, f"--kinds file leaves no acts for --ties {','.join(self.ties)}"),
            (
                not self.uses_events and chooses_acts and self.kinds != tuple(KINDS),
                f"--kinds chooses acts, and --ties {','.join(self.ties)} rests on none",
            ),
            (self.core and not self.has_people, f"--core is about people, and --nodes {self.nodes} has none"),
            (self.attributes and self.is_projection, f"--attributes are people's, and --nodes {self.nodes} has none"),
        )

    @property
    def is_static(self) -> bool:
        return self.every is None and not self.breaks

    @property
    def is_by_calendar(self) -> bool:
        """Whether the waves are calendar units, or one wave."""
        return not (isinstance(self.every, Length) or self.step or self.breaks or self.around)

    @property
    def has_rules(self) -> bool:
        """Whether `ties` makes the edges: between people, or between their organisations."""
        return self.nodes in (Nodes.DEVELOPERS, Nodes.ORGANISATIONS)

    @property
    def has_people(self) -> bool:
        return self.nodes in (Nodes.DEVELOPERS, Nodes.BOTH)

    @property
    def core_by(self) -> Core:
        return self.core or (Core.CONTRIBUTIONS if self.uses_events or not self.has_people else Core.COMMITS)

    @property
    def uses_events(self) -> bool:
        return not HISTORY_RULES.issuperset(self.ties) if self.has_rules else self.kinds != (FILE,)

    @property
    def uses_history(self) -> bool:
        return not HISTORY_RULES.isdisjoint(self.ties if self.has_rules else self.kinds)

    @property
    def act_kinds(self) -> tuple[str, ...]:
        """The kinds of event that the network rests on."""
        return tuple(kind for kind in self.kinds if kind != FILE and self.uses_events)

    @property
    def contexts(self) -> tuple[str, ...]:
        """Those in which a tie can have weight."""
        of_events = CONTEXTS if self.uses_events else ()
        return (*of_events, FILE) if self.uses_history else of_events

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
        return "people" if self.has_people else self.nodes.value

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
    def hides_counts(self) -> bool:
        """Whether no file may count a pseudonym's work, which `git log` or GitHub would match."""
        return self.hides_times and self.nodes != Nodes.REPOSITORIES

    @property
    def hides_weights(self) -> bool:
        """The weight between a person and a file is what `git shortlog` counts for that file."""
        return self.hides_counts and self.nodes == Nodes.BOTH and self.uses_history

    @property
    def is_symmetric(self) -> bool:
        """Whether a tie's two ends are interchangeable. In a two-mode network the person is always first."""
        return not self.directed and self.nodes != Nodes.BOTH
