"""`ghnet explore`."""

import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from ghnet.errors import Busy, GhnetError


def explore(
    context: typer.Context,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8050,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
) -> None:
    """See the networks in a browser."""
    if not find_spec("flask"):
        raise GhnetError('The explorer needs an extra. In the ghnet folder, run: pip install ".[explore]"')
    import threading
    import webbrowser

    from ghnet.cli.marts import freshen, nothing_loaded, warehouse_at
    from ghnet.cli.output import say
    from ghnet.explore.server import serve
    from ghnet.warehouse.parts import GRAPH

    server = serve(warehouse := warehouse_at(context.obj), port)
    try:
        if warehouse.exists():
            freshen(warehouse, GRAPH)
        else:
            say(nothing_loaded(warehouse))
    except Busy:
        say("Another command is writing to the workspace. The page waits for it.")
    address = f"http://127.0.0.1:{server.port}/"
    say(f"Exploring {warehouse} at {address} until Ctrl-C.")
    if browser and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()
