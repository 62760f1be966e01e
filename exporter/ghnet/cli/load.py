"""`ghnet load`."""

from pathlib import Path
from typing import Annotated

import typer

from ghnet.cli.options import From, ReposFile, To


def load(
    context: typer.Context,
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Files or folders. Without any, downloads.")
    ] = None,
    repo: Annotated[
        list[str] | None,
        typer.Option("--repo", metavar="REPO", help="Keep this repository, under all its names. Repeatable."),
    ] = None,
    repos_file: ReposFile = None,
    start: From = None,
    end: To = None,
    keep_downloads: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also save the downloaded hours here.")
    ] = None,
    reload: Annotated[
        bool, typer.Option("--reload", help="Read files or days again although they are loaded.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="On BigQuery, show the price and scan nothing.")] = False,
) -> None:
    """Load GH Archive events from files, or download a period. Without --repo, keeps every repository."""
    from ghnet.cli.choosing import named
    from ghnet.cli.load_options import LoadOptions
    from ghnet.cli.loading import load_events
    from ghnet.cli.marts import warehouse_at
    from ghnet.periods import Period

    period, names = Period.parse(start, end), named(repo, repos_file)
    load_events(warehouse_at(context.obj), LoadOptions(paths or [], names, period, keep_downloads, reload, dry_run))


def forget(
    context: typer.Context,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders, or the names of downloaded hours.")
    ],
) -> None:
    """Unload files: their events leave the workspace, and their time counts as not loaded."""
    from ghnet.cli.loading import forget_files
    from ghnet.cli.marts import warehouse_at

    forget_files(warehouse_at(context.obj), paths)
