"""The command line's root: global options, the list of commands, and how errors are shown."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ghnet.cli import demo, explore, export, github, graph, inspect, libraries, load, mentions, tables
from ghnet.cli.options import Target, Where
from ghnet.errors import GhnetError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

app.command()(demo.demo)
for name, summary in export.HELP.items():
    app.command(name, help=summary)(export.export)
for command in (
    load.load,
    load.forget,
    github.sync,
    github.enrich,
    github.crawl,
    tables.top,
    tables.series,
    tables.events,
    graph.influence,
    graph.path,
    graph.communities,
    graph.graph,
    explore.explore,
    inspect.build,
    inspect.status,
    inspect.sql,
):
    app.command()(command)
app.add_typer(mentions.app, name="mentions")
app.add_typer(libraries.app, name="libraries")


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"ghnet {version('ghnet')}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    workspace: Annotated[
        Path, typer.Option("--workspace", "-w", envvar="GHNET_WORKSPACE", help="The study's folder.")
    ] = Path("workspace"),
    target: Annotated[Target, typer.Option(envvar="GHNET_TARGET", help="The warehouse.")] = Target.DUCKDB,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Networks of who works with whom on GitHub, from GH Archive events. Start with `ghnet demo`."""
    context.obj = Where(workspace.expanduser().resolve(), target)


def run() -> None:
    try:
        try:
            app(prog_name="ghnet")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except RuntimeError as error:
        # While it writes, DuckDB answers Ctrl-C with this error of its own.
        if str(error) != "Query interrupted":
            raise
        sys.exit(130)
    except (GhnetError, OSError) as error:
        from ghnet.cli.output import printable

        where = f": {error.filename}" if isinstance(error, OSError) and error.filename else ""
        message = f"{error.strerror or error}{where}." if isinstance(error, OSError) else str(error)
        sys.exit(f"Error: {printable(message)}")
