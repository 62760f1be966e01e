"""`ghnet sync` and `ghnet enrich`."""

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
) -> None:
    """Ask GitHub's API for commit authors, unknown openers and repositories' present names."""
    from ghnet.cli.choosing import named
    from ghnet.cli.fetching import drain_queue, new_client
    from ghnet.cli.marts import fresh_marts, warehouse_at
    from ghnet.errors import GhnetError
    from ghnet.publish.repositories import find_repositories

    names, warehouse, client = named(repos, repos_file), warehouse_at(context.obj), None if dry_run else new_client()
    keys = []
    if names:
        with fresh_marts(warehouse) as connection:
            keys = [repository.key for repository in find_repositories(connection, names)]
    if drain_queue(client, warehouse, keys):
        raise GhnetError("Not every lookup got an answer. Run `ghnet enrich` again to ask for those.")
