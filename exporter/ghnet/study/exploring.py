"""Starting the web page."""

import webbrowser
from importlib.util import find_spec
from threading import Thread

from ghnet.errors import Busy, GhnetError
from ghnet.inputs.attributes import AttributeSheet
from ghnet.study.command import Command
from ghnet.study.reports import RunningExplorer
from ghnet.warehouse.parts import GRAPH


def explore(command: Command, port: int, browser: bool, attributes: AttributeSheet | None) -> RunningExplorer:
    if not find_spec("flask"):
        raise GhnetError('The explorer needs an extra. In the ghnet folder, run: pip install ".[explore]"')
    from ghnet.explore.editions import Editions
    from ghnet.explore.server import serve

    editions = Editions(command.warehouse, attributes or command.workspace.settings().attribute_sheet())
    server = serve(command.warehouse, editions, port)
    try:
        if command.warehouse.exists():
            command.freshen(GRAPH)
            editions.look()
        else:
            command.say(command.nothing_loaded())
    except Busy:
        command.say("Another command is writing to the workspace. The page waits for it.")
    except BaseException:
        server.server_close()
        raise
    address = f"http://127.0.0.1:{server.port}/"
    (serving := Thread(target=server.serve_forever, args=[0.1], daemon=True)).start()
    if browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    return RunningExplorer(command.notices, address, str(command.warehouse), server, serving, editions.close)
