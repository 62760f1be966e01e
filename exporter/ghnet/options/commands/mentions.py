"""The commands on mentions in papers."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from ghnet.errors import GhnetError
from ghnet.options.commands.declared import command, some_paths
from ghnet.options.declaring import Argument, Option
from ghnet.options.shared import FromAndTo

HOSTS = ("github.com", "gitlab.com", "bitbucket.org")
STATUSES = ("valid", "renamed", "not found", "owner only", "unchecked")


class MentionGrain(StrEnum):
    REPOSITORY = "repository"
    MENTION = "mention"
    CITATION = "citation"
    HOST = "host"


def _some_of(flag: str, choices: Sequence[str]) -> Callable[[Sequence[str]], list[str]]:
    """Each word may be cut short at a dot, and have a hyphen or an underscore for a space."""
    known = {spelling: choice for choice in choices for spelling in (choice, choice.partition(".")[0])}

    def parse(typed: Sequence[str]) -> list[str]:
        words = [part.strip().lower().replace("-", " ").replace("_", " ") for part in ",".join(typed).split(",")]
        if unknown := [word for word in words if word not in known]:
            raise GhnetError(f"{flag} takes {', '.join(choices)}, and not {unknown[0]!r}.")
        return list(dict.fromkeys(known[word] for word in words))

    return parse


Hosts = Annotated[Sequence[str], Option("Only github, gitlab or bitbucket.", "HOST", parse=_some_of("--host", HOSTS))]


@command("mentions scan")
class MentionsScanArguments:
    """Find mentions in your own text."""

    files: Annotated[
        Sequence[Path],
        Argument("Text, JSON Lines or CSV, compressed or not, or folders of them.", "FILE...", parse=some_paths),
    ]
    column: Annotated[Sequence[str], Option("A column of text.", "TITLE", usual="all, if none is named")] = ()
    repo_column: Annotated[Sequence[str], Option("A column of repositories, which need no address.", "TITLE")] = ()
    owner_column: Annotated[str | None, Option("The owners of those repositories.", "TITLE")] = None
    id_column: Annotated[str | None, Option("Names each row.", "TITLE", usual="id")] = None

    def __post_init__(self) -> None:
        if self.owner_column and not self.repo_column:
            raise GhnetError(
                "--owner-column goes with --repo-column. If it holds only owners, name it as --repo-column."
            )


@command("mentions forget")
class MentionsForgetArguments:
    """Remove the text of files that were scanned."""

    files: Annotated[Sequence[Path], Argument("Or folders. They need no longer exist.", "FILE...", parse=some_paths)]


@command("mentions search")
class MentionsSearchArguments:
    """Find mentions in the articles that xDD holds."""

    host: Hosts = HOSTS
    period: FromAndTo
    limit: Annotated[int | None, Option("Stop after about this many more articles for each host.", least=1)] = None


@command("mentions check")
class MentionsCheckArguments:
    """Ask the hosts which of the mentioned repositories exist."""

    host: Hosts = HOSTS
    reload: Annotated[bool, Option("Ask again about what was answered, the oldest first.")] = False


@command("mentions list")
class MentionsListArguments:
    """List the cited repositories, most cited first. Saved to a file, the list serves as a --repos-file."""

    by: Annotated[MentionGrain, Option("What a row is.")] = MentionGrain.REPOSITORY
    host: Hosts = HOSTS
    status: Annotated[
        Sequence[str], Option(f"Only: {', '.join(STATUSES)}.", "STATUS", parse=_some_of("--status", STATUSES))
    ] = ()

    def __post_init__(self) -> None:
        if self.status and self.by == MentionGrain.HOST:
            raise GhnetError("--by host counts every status. Leave out --status.")
