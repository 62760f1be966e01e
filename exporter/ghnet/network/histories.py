"""What is known of the git histories behind a result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from ghnet.errors import GhnetError
from ghnet.network.repositories import Repository
from ghnet.options import LINE, Core, ExportOptions
from ghnet.warehouse.base import Connection, Row
from ghnet.warehouse.queries import read_query


class HistoryFacts(NamedTuple):
    """A row of histories.sql."""

    key: str
    repository: str
    head_sha: str | None
    read_at: datetime
    fetched_at: datetime | None
    last_committed_at: datetime | None
    covered_until: datetime | None
    is_shallow: bool
    commits: int
    by_bots: int
    linked_share: float | None
    undated: int
    is_unrelated: bool
    has_names: bool
    inherited: int
    origin: str | None
    shared: int
    shared_with: str | None

    @property
    def reach(self) -> str:
        """How far it covers, and why no further."""
        if not self.covered_until:
            return "covers no time, as it has neither a known fetch nor a dated commit"
        if self.fetched_at == self.read_at:
            return f"covers the time up to its reading on {self.covered_until:%Y-%m-%d}"
        if self.fetched_at:
            return f"covers the time up to its folder's last fetch on {self.covered_until:%Y-%m-%d}"
        return f"covers the time up to its last commit on {self.covered_until:%Y-%m-%d}, as no fetch is known"

    def why_it_lacks(self, day: date) -> str:
        """With the remedy."""
        again = f"ghnet history {self.repository}"
        if self.is_shallow and self.covered_until and day < self.covered_until.date():
            return f"It came from a shallow clone. Run `git fetch --unshallow` there and then `{again}`"
        if self.fetched_at == self.read_at:
            return f"It was read on {self.read_at:%Y-%m-%d}. Run `{again}` again"
        anew = f"`{again} --path https://github.com/{self.repository}`"
        return f"It {self.reach}. Run `git fetch` in the clone and then `{again}`, read it from its host with {anew}"


class WaveCommits(NamedTuple):
    total: int = 0
    by_people: int = 0
    linked: int = 0
    """Of those by people."""
    counted: int = 0
    bot: int = 0
    large: int = 0
    cut: int = 0
    merge: int = 0
    unknown_author: int = 0
    copy: int = 0
    inherited: int = 0

    @property
    def linked_share(self) -> float | None:
        return round(self.linked / self.by_people, 4) if self.by_people else None

    @property
    def by_outcome(self) -> dict[str, int]:
        return dict(zip(self._fields[3:], self[3:], strict=True))


@dataclass(frozen=True)
class HistoryInputs:
    """Of one network. It has none unless each of its repositories has a history."""

    histories: Sequence[HistoryFacts]
    patterns_left_out: Sequence[str]
    files_left_out: int
    idle_words: Sequence[str]
    """Those of `--leave-out` that match no file in any of the networks."""
    is_too_large: bool
    """It has too many pairs for congruence to be worked out."""
    guessed_authors: Sequence[Row] = ()
    """Of all the command's networks, as in guessed_authors.sql."""


def added_up(waves: Iterable[WaveCommits | None]) -> WaveCommits:
    return WaveCommits(*map(sum, zip(*filter(None, waves), strict=True)))


def percent(share: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{int(round(100 * share, 6))}%"


def stored_histories(connection: Connection) -> dict[str, HistoryFacts]:
    """By repository key."""
    return {row[0]: HistoryFacts._make(row) for row in connection.query(read_query(__package__, "histories"))}


def refuse_unread(repositories: Sequence[Repository], options: ExportOptions) -> None:
    """What was never read is an error and not an empty network, even where gaps are allowed."""
    if LINE in options.ties and (names := " ".join([r.name for r in repositories if not r.has_lines][:20])):
        raise GhnetError(f"--ties line needs the commits' lines. Run `ghnet history {names} --lines`.")
    read = {repository.name.lower() for repository in repositories if repository.history_key}
    if (options.uses_history or options.core == Core.COMMITS) and (
        unread := [r for r in repositories if not r.history_key]
    ):
        if held := [r for r in unread if r.name.lower() in read]:
            raise GhnetError(
                f"{held[0].label} has no git history, as another repository has taken its name. "
                "Name the one that you want by a name that only it has had."
            )
        names = " ".join(repository.name for repository in unread[:20])
        needs = "Files need" if options.uses_history else "--core commits needs"
        raise GhnetError(f"{needs} the git history, which is not read. Run `ghnet history {names}`.")
    if options.uses_events:
        option = "--ties file" if options.has_rules else "--kinds file"
        refuse_without_events(repositories, f"Pass {option} alone, or add")


def refuse_without_events(repositories: Sequence[Repository], remedy: str = "Add") -> None:
    if name := next((r.name for r in repositories if r.has_only_history), None):
        raise GhnetError(
            f"{name} has a git history here, but no events. "
            f"{remedy} its events with `ghnet sync {name}`, or `ghnet load` with --repo {name}."
        )
