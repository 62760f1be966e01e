"""The commands that get data in and out."""

from collections.abc import Sequence
from dataclasses import field
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from ghnet.errors import GhnetError
from ghnet.inputs.names import parse_login, parse_names_and_keys
from ghnet.inputs.periods import Period
from ghnet.options import shared
from ghnet.options.commands.declared import command
from ghnet.options.declaring import Argument, Group, Option, as_place
from ghnet.options.shared import CloneOptions, FromAndTo, NamedRepositories


class LoadSource(StrEnum):
    ARCHIVE = "archive"
    CLICKHOUSE = "clickhouse"


def _kept_repositories(
    repos: Annotated[
        Sequence[str], Option("Keep this repository, under all its names. Repeatable.", "REPO", flags=["--repo"])
    ] = (),
    repos_file: shared.ReposFile = None,
) -> list[str]:
    return shared.repository_names(repos, repos_file)


@command("load")
class LoadOptions:
    """Load GH Archive events or backups from files, or download a period. Without --repo, keeps every repository."""

    paths: Annotated[Sequence[Path], Argument("Files or folders. Without any, downloads.", "[PATH]...")] = ()
    repositories: Annotated[Sequence[str], Group(_kept_repositories)] = ()
    period: FromAndTo = field(default_factory=Period)
    source: Annotated[LoadSource, Option("`clickhouse` gives a few repositories' years quickly.")] = LoadSource.ARCHIVE
    formerly: shared.Formerly = ()
    keep_downloads: Annotated[Path | None, Option("Also save the downloaded hours here.", "DIR")] = None
    reload: Annotated[bool, Option("Read files or days again although they are loaded.")] = False
    dry_run: Annotated[bool, Option("On BigQuery, show the price and scan nothing.")] = False

    # The rest are no options. Commands that load on their way set them.
    must_see_repositories: bool = False
    ids: Sequence[str] = ()
    """More repositories, by id in digits. With any, a name that has no events gets no warning: it may be a new one."""
    cut_for: Sequence[str] = ()
    """The repositories that hours were cut for, where no `repositories` are given to say so."""
    forks_only: bool = False
    """Keep only the events that tell of forks. For a warehouse that is set aside for a ranking."""


@command("forget")
class ForgetArguments:
    """Unload files, whose time then counts as not loaded, or remove all that is stored of repositories."""

    paths: Annotated[Sequence[Path], Argument("Files, folders, or the names of downloaded hours.", "[PATH]...")] = ()
    repos: Annotated[
        Sequence[str],
        Option(
            "Remove its events, syncs and history instead. Repeatable.",
            "REPO",
            flags=["--repo"],
            parse=parse_names_and_keys,
        ),
    ] = ()

    def __post_init__(self) -> None:
        if bool(self.paths) == bool(self.repos):
            raise GhnetError("Name either the files to forget, or the repositories with --repo.")


@command("sync")
class SyncArguments:
    """Fetch a period or the whole history of repositories from GitHub's API, and later what changed."""

    repositories: NamedRepositories
    period: FromAndTo
    reload: Annotated[bool, Option("Fetch everything again, not only what changed.")] = False


def _names_with_capitals(repos: shared.Repos = (), repos_file: shared.ReposFile = None) -> Sequence[str]:
    checked = shared.repository_names(repos, repos_file)
    return repos or checked


@command("history")
class HistoryArguments:
    """Read who wrote each commit of repositories' default branches, and which files it changes."""

    repositories: Annotated[Sequence[str], Group(_names_with_capitals)]
    path: Annotated[
        str | None, Option("Read the one REPO from here, now and next time.", "FOLDER_OR_URL", parse=as_place)
    ] = None
    lines: Annotated[bool, Option("Also read whose lines each commit rewrites, now and next time. Needs contents.")] = (
        False
    )
    clones: Annotated[CloneOptions, Group(CloneOptions)]


@command("enrich")
class EnrichArguments:
    """Ask GitHub's API for commit authors, unknown openers and repositories' present names."""

    repositories: NamedRepositories
    dry_run: Annotated[bool, Option("Only say how many calls it needs.")] = False
    graph: Annotated[bool, Option("Also fetch their languages, and their people's follows and stars.")] = False


@command("crawl")
class CrawlArguments:
    """Go from a user to the repositories that they commit to, to those repositories' people, and on."""

    user: Annotated[str, Argument("A login, or the address of its profile.", "USER", parse=parse_login)]
    hops: Annotated[int | None, Option("How far to go.", least=1, most=10, usual="1, or the unfinished crawl's")] = None
    budget: Annotated[int, Option("Stop after this many calls.", "CALLS", least=2)] = 2000
    commits_only: Annotated[bool, Option("Leave out follows, stars and watches.")] = False
    reload: Annotated[bool, Option("Start again, though the last crawl is unfinished.")] = False
