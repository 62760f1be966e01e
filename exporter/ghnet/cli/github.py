"""`ghnet sync`, `enrich` and `crawl`."""

from typing import Annotated

import typer

from ghnet.cli.options import Repos, ReposFile


def sync(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    reload: Annotated[bool, typer.Option("--reload", help="Fetch everything again, not only what changed.")] = False,
) -> None:
    """Fetch repositories' whole histories from GitHub's API, and later what changed."""
    from ghnet.cli.choosing import named
    from ghnet.cli.fetching import new_client, refuse_failed, sync_repositories, wanted_by_name
    from ghnet.cli.marts import warehouse_at

    names, warehouse, client = named(repos, repos_file), warehouse_at(context.obj), new_client()
    refuse_failed(sync_repositories(client, warehouse, wanted_by_name(warehouse, names), reload))


def enrich(
    context: typer.Context,
    repos: Repos = None,
    repos_file: ReposFile = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say how many calls it needs.")] = False,
    graph: Annotated[
        bool, typer.Option("--graph", help="Also fetch their languages, and their people's follows and stars.")
    ] = False,
) -> None:
    """Ask GitHub's API for commit authors, unknown openers and repositories' present names."""
    from ghnet.cli.choosing import named
    from ghnet.cli.crawling import enrich_graph
    from ghnet.cli.fetching import drain_queue, new_client
    from ghnet.cli.marts import fresh_marts, warehouse_at
    from ghnet.errors import GhnetError
    from ghnet.publish.repositories import find_repositories

    names, warehouse, client = named(repos, repos_file), warehouse_at(context.obj), None if dry_run else new_client()
    keys = []
    if names:
        with fresh_marts(warehouse) as connection:
            keys = [repository.key for repository in find_repositories(connection, names)]
    unanswered = drain_queue(client, warehouse, keys)
    if graph:
        enrich_graph(client, warehouse, keys)
    if unanswered:
        raise GhnetError("Not every lookup got an answer. Run `ghnet enrich` again to ask for those.")


def crawl(
    context: typer.Context,
    user: Annotated[str, typer.Argument(help="A login, or the address of its profile.")],
    hops: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=10, help="How far to go.  [default: 1, or as the unfinished crawl]"),
    ] = None,
    budget: Annotated[int, typer.Option(metavar="CALLS", min=2, help="Stop after this many calls.")] = 2000,
    commits_only: Annotated[bool, typer.Option("--commits-only", help="Leave out follows, stars and watches.")] = False,
    reload: Annotated[bool, typer.Option("--reload", help="Start again, though the last crawl is unfinished.")] = False,
) -> None:
    """Go from a user to the repositories that they commit to, to those repositories' people, and on."""
    from ghnet.cli.crawling import crawl_from
    from ghnet.cli.fetching import new_client
    from ghnet.cli.marts import warehouse_at
    from ghnet.collect.github.crawl.walk import CrawlOptions
    from ghnet.logins import parse_login

    options = CrawlOptions(hops, with_interests=not commits_only, reload=reload)
    login = parse_login(user)
    crawl_from(new_client(budget), warehouse_at(context.obj), login, options)
