"""`ghnet mentions`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ghnet.cli.options import From, To
from ghnet.errors import GhnetError

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Find the repositories that papers cite.")

HOSTS = ("github.com", "gitlab.com", "bitbucket.org")
STATUSES = ("valid", "renamed", "not found", "owner only", "unchecked")

Hosts = Annotated[list[str] | None, typer.Option("--host", metavar="HOST", help="Only github, gitlab or bitbucket.")]


class Grain(StrEnum):
    REPOSITORY = "repository"
    MENTION = "mention"
    CITATION = "citation"
    HOST = "host"


@app.command()
def scan(
    context: typer.Context,
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Text, JSON Lines or CSV, compressed or not, or folders of them."),
    ],
    column: Annotated[
        list[str] | None, typer.Option(metavar="TITLE", help="A column of text.  [default: all, if none is named]")
    ] = None,
    repo_column: Annotated[
        list[str] | None, typer.Option(metavar="TITLE", help="A column of repositories, which need no address.")
    ] = None,
    owner_column: Annotated[str | None, typer.Option(metavar="TITLE", help="The owners of those repositories.")] = None,
    id_column: Annotated[str | None, typer.Option(metavar="TITLE", help="Names each row.  [default: id]")] = None,
) -> None:
    """Find mentions in your own text."""
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mentioning import scan_files
    from ghnet.collect.papers.files import Columns

    if owner_column and not repo_column:
        raise GhnetError("--owner-column goes with --repo-column. If it holds only owners, name it as --repo-column.")
    scan_files(warehouse_at(context.obj), files, Columns(column or (), repo_column or (), owner_column, id_column))


@app.command()
def forget(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Or folders. They need no longer exist.")],
) -> None:
    """Remove the text of files that were scanned."""
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mentioning import forget_files

    forget_files(warehouse_at(context.obj), files)


@app.command()
def search(
    context: typer.Context,
    host: Hosts = None,
    start: From = None,
    end: To = None,
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop after about this many more articles for each host.")
    ] = None,
) -> None:
    """Find mentions in the articles that xDD holds."""
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mentioning import search_xdd
    from ghnet.periods import Period

    search_xdd(warehouse_at(context.obj), _among(host, HOSTS, "--host"), Period.parse(start, end), limit)


@app.command()
def check(
    context: typer.Context,
    host: Hosts = None,
    reload: Annotated[
        bool, typer.Option("--reload", help="Ask again about what was answered, the oldest first.")
    ] = False,
) -> None:
    """Ask the hosts which of the mentioned repositories exist."""
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mentioning import check_hosts

    check_hosts(warehouse_at(context.obj), _among(host, HOSTS, "--host"), reload)


@app.command("list")
def list_(
    context: typer.Context,
    by: Annotated[Grain, typer.Option(case_sensitive=False, help="What a row is.")] = Grain.REPOSITORY,
    host: Hosts = None,
    status: Annotated[
        list[str] | None, typer.Option("--status", metavar="STATUS", help=f"Only: {', '.join(STATUSES)}.")
    ] = None,
) -> None:
    """List the cited repositories, most cited first. Saved to a file, the list serves as a --repos-file."""
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mentioning import mention_marts, say_totals
    from ghnet.cli.output import listing
    from ghnet.queries import read_query

    if status and by == Grain.HOST:
        raise GhnetError("--by host counts every status. Leave out --status.")
    wanted = {"hosts": _among(host, HOSTS, "--host"), "statuses": _among(status, STATUSES, "--status")}
    query, spare = {
        Grain.REPOSITORY: ("cited_repositories", 7),
        Grain.MENTION: ("cited_mentions", 7),
        Grain.CITATION: ("cited_articles", 4),
        Grain.HOST: ("cited_hosts", 0),
    }[by]
    with mention_marts(warehouse_at(context.obj)) as connection:
        found = connection.query(read_query("ghnet.publish", query), **wanted)
        listing(found.columns, found.rows, spare)
        say_totals(connection)


def _among(typed: list[str] | None, choices: tuple[str, ...], option: str) -> list[str]:
    """Each may be cut short at a dot, and have a hyphen or an underscore for a space."""
    words = [
        part.strip().lower().replace("-", " ").replace("_", " ") for text in typed or [] for part in text.split(",")
    ]
    known = {spelling: choice for choice in choices for spelling in (choice, choice.partition(".")[0])}
    if unknown := [word for word in words if word not in known]:
        raise GhnetError(f"{option} takes {', '.join(choices)}, and not {unknown[0]!r}.")
    return list(dict.fromkeys(known[word] for word in words) or choices)
