"""`ghnet libraries`."""

from pathlib import Path
from typing import Annotated

import typer

from ghnet.cli.options import ReposFile

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Trace how a library's users change their schemas.")


@app.command()
def find(
    context: typer.Context,
    library: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this one.  [default: all]")] = None,
    reload: Annotated[bool, typer.Option("--reload", help="Search again from the start.")] = False,
) -> None:
    """List the repositories that use the libraries, by GitHub's code search."""
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mining import find_users

    find_users(warehouse_at(context.obj), library or [], reload)


@app.command()
def mine(
    context: typer.Context,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH_OR_URL]...", help="Or owner/name.  [default: all that were found or mined]"),
    ] = None,
    repos_file: ReposFile = None,
    jobs: Annotated[int, typer.Option(metavar="N", min=1, max=32, help="How many at once.")] = 4,
    max_size: Annotated[int, typer.Option(metavar="MB", min=1, help="Give up on a clone larger than this.")] = 2000,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", min=0.1, help="Give up on a repository then.")] = 1800,
) -> None:
    """Read each revision of each file that has ever used one of the libraries."""
    from ghnet.cli.choosing import named
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mining import mine_repositories
    from ghnet.collect.libraries.git import Limits

    listed = [f"https://github.com/{name}" for name in named(None, repos_file)]
    mine_repositories(warehouse_at(context.obj), [*(sources or []), *listed], Limits(max_size, timeout), jobs)


@app.command()
def report(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets analysis.json and repositories.csv.")] = Path("report"),
) -> None:
    """Write each project's schemas and their changes, and list the totals."""
    from ghnet.cli.marts import warehouse_at
    from ghnet.cli.mining import report_libraries

    report_libraries(warehouse_at(context.obj), out)
