"""Which repositories a command is about: named, listed in a file, or the most forked."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.periods import days_of
from ghnet.repository_lists import read_repository_list
from ghnet.repository_names import parse_repositories


@dataclass(frozen=True)
class Top:
    places: int
    day: date
    among_loaded: bool = False

    @classmethod
    def parse(cls, places: int, at: str, among_loaded: bool) -> "Top":
        day = days_of(at).last
        assert day is not None
        return cls(places, day, among_loaded)


def named(repos: Sequence[str] | None, repos_file: Path | None) -> list[str]:
    if repos and repos_file:
        raise GhnetError("Repositories are named both on the command line and with --repos-file. Use one of them.")
    return read_repository_list(repos_file) if repos_file else parse_repositories(repos or [])


def chosen(
    repos: Sequence[str] | None, repos_file: Path | None, top: int | None, at: str | None, among_loaded: bool
) -> list[str] | Top:
    if top is None and at is None and not among_loaded:
        return named(repos, repos_file)
    if top is None or at is None:
        raise GhnetError("A ranking needs both --top N and --at DATE.")
    if repos or repos_file:
        raise GhnetError("--top chooses the repositories, so none can be named as well. Use one or the other.")
    return Top.parse(top, at, among_loaded)
