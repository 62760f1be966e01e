"""A maintainer's questions, and the figures that answer each."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal


@dataclass(frozen=True)
class Figure:
    column: str
    """In `Health.values`."""
    title: str
    meaning: str
    mart: str
    """With its column, where that has another name."""
    _: KW_ONLY
    unit: Literal["count", "share", "hours"] = "count"
    chaoss: str = ""
    """The name of the CHAOSS project's metric."""
    base: str = ""
    """The column that counts what it rests on, unless it is that count itself."""
    beside: tuple[str, str, str] | None = None
    """The column of a second series, and a word for each of the two."""
    is_least: bool = False
    """The true number may be higher."""
    if_unknown: str = ""
    """Why it may be unknown in a period that is no gap."""


@dataclass(frozen=True)
class ReportQuestion:
    text: str
    answer: str
    """Of the first figure. `{value}` and `{period}` stand in it."""
    figures: tuple[Figure, ...]


_NEEDS_PAST = "It needs an earlier period to be loaded, to tell who is new."
_NEEDS_HISTORY = "It needs the git history of each repository, which `ghnet history` reads."


def _backlog(context: str, things: str, chaoss: str) -> tuple[Figure, Figure]:
    return (
        Figure(
            f"{context}_opened",
            f"{things.capitalize()} opened",
            "The orange line is of those closed. One that was reopened counts at its last close.",
            "thread_months.opened",
            chaoss=chaoss,
            beside=(f"{context}_closed", "opened", "closed"),
        ),
        Figure(
            f"{context}_open_at_end",
            f"Open {things}",
            "At the period's end. Any that have been silent since before the loaded time come on top.",
            "thread_months.open_at_end",
            is_least=True,
            if_unknown="An earlier gap may hide that some were closed. `ghnet sync` fills it.",
        ),
    )


BACKLOG = ReportQuestion(
    "Is the backlog growing?",
    "",
    (
        *_backlog("issue", "issues", "Issues New, Issues Closed"),
        *_backlog("pull_request", "pull requests", "Change Requests"),
        Figure(
            "pull_request_landed",
            "Pull requests that landed",
            "They were merged, or their commits are in the git history.",
            "thread_months.landed",
            chaoss="Change Requests Accepted",
            if_unknown="The loaded events do not say which were merged.",
        ),
        Figure(
            "median_hours_to_merge",
            "Time until a pull request lands",
            "The median for those that landed in the period.",
            "wave_measures",
            unit="hours",
            chaoss="Change Requests Duration",
            base="pull_request_landed",
            if_unknown="None landed, or the loaded events do not say which did.",
        ),
    ),
)
NETWORK = ReportQuestion(
    "Who works with whom?",
    "In {period}, {value} had worked together.",
    (
        Figure(
            "ties",
            "Pairs who worked together",
            "One of the two commented on, reviewed or closed the other's work.",
            "wave_measures",
            if_unknown="Most of the work's authors are unknown. `ghnet enrich` looks them up.",
        ),
    ),
)
QUESTIONS = (
    ReportQuestion(
        "Is the community growing?",
        "In {period}, {value} contributed.",
        (
            Figure(
                "contributors",
                "Contributors",
                "People who pushed, opened, closed, commented or reviewed.",
                "wave_measures",
                chaoss="Contributors",
            ),
            Figure(
                "newcomers",
                "New contributors",
                "Those of them who are not seen earlier in what is loaded.",
                "wave_measures",
                chaoss="New Contributors",
                if_unknown=_NEEDS_PAST,
            ),
        ),
    ),
    ReportQuestion(
        "Do newcomers get an answer, and come back?",
        "Of those who opened their first issue or pull request in {period}, {value} had an answer within a week.",
        (
            Figure(
                "answered_share",
                "First-time authors answered within a week",
                "Of those whose first week is loaded. A bot's answer does not count.",
                "wave_first_authors",
                unit="share",
                base="watched_for_answer",
                if_unknown=f"There were none, or their first week is not loaded. {_NEEDS_PAST}",
            ),
            Figure(
                "returned_share",
                "First-time authors who came back",
                "They contributed to something else within 90 days, so the last 90 days cannot be judged yet.",
                "wave_first_authors",
                unit="share",
                base="watched_for_return",
                if_unknown="There were none whose next 90 days are loaded.",
            ),
            Figure(
                "first_authors",
                "First-time authors",
                "People who opened their first issue or pull request in a repository. They may have commented before.",
                "wave_first_authors",
                if_unknown=_NEEDS_PAST,
            ),
            Figure(
                "median_hours_to_first_response",
                "Time to a first answer",
                "The median for everyone's issues and pull requests. One that still waits counts as longer than any.",
                "wave_measures",
                unit="hours",
                chaoss="Time to First Response",
                base="threads_opened",
                if_unknown="None was opened, or half of them still wait.",
            ),
        ),
    ),
    BACKLOG,
    ReportQuestion(
        "On how few people and organisations does it rest?",
        "In {period}, {value} made half of all contributions.",
        (
            Figure(
                "bus_factor",
                "People who did half of the work",
                "The fewest who made half of the contributions. It is also called the bus factor.",
                "wave_measures",
                chaoss="Contributor Absence Factor",
                base="contributors",
            ),
            Figure(
                "elephant_factor",
                "Organisations that did half of the work",
                "The fewest whose people made half of the contributions.",
                "wave_measures",
                chaoss="Elephant Factor",
                base="contributors",
                if_unknown="The people whose organisation is known made under half of the contributions. "
                "`ghnet history` finds organisations in commits' addresses, and a file of attributes can name them.",
            ),
        ),
    ),
    ReportQuestion(
        "How much do agents write?",
        "In {period}, coding agents wrote or were named in {value} of the commits.",
        (
            Figure(
                "agent_share",
                "Commits with a coding agent",
                "An agent wrote the commit or is named in it. Help that leaves no name is not seen.",
                "wave_measures",
                unit="share",
                base="commits",
                if_unknown=_NEEDS_HISTORY,
            ),
        ),
    ),
    NETWORK,
)
