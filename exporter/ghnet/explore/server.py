"""The explorer's web server. It listens on loopback, and answers only requests from its own page."""

import logging
import mimetypes
import shlex
import socket
import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import msgspec
from flask import Flask, Response, abort, redirect, request
from werkzeug.serving import BaseWSGIServer, make_server
from werkzeug.wrappers import Response as AnyResponse

from ghnet.compute.selecting import NothingThere
from ghnet.errors import Busy, GhnetError
from ghnet.explore import graph_views, query_view, waves
from ghnet.explore.address import ViewAddress, parse_address
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.colours import colour, colourings
from ghnet.explore.editions import Editions, EmptyWorkspace
from ghnet.explore.evidence import evidence_of
from ghnet.explore.page import Page
from ghnet.explore.picture import Picture
from ghnet.explore.subjects import renamings
from ghnet.warehouse.base import Warehouse

_VIEWS: dict[str, Callable[[WarehouseCache, ViewAddress], Page]] = {
    "overview": graph_views.overview,
    "time": waves.over_time,
    "person": graph_views.subject,
    "repository": graph_views.subject,
    "language": graph_views.subject,
    "path": graph_views.path,
    "query": query_view.run_query,
}
_FILE_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PICTURE_BYTES = 32 * 2**20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def serve(warehouse: Warehouse, editions: Editions, port: int) -> BaseWSGIServer:
    """Returns a server that listens but does not answer until it is started. Port 0 takes any free port."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    try:
        listening = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise GhnetError(f"Port {port} is taken or not allowed. Choose another with --port.") from error
    with listening:
        port = listening.getsockname()[1]
        return make_server("127.0.0.1", port, _app(warehouse, editions, port), threaded=True, fd=listening.fileno())


def _app(warehouse: Warehouse, editions: Editions, port: int) -> Flask:
    # Windows takes these from its registry, where they are often wrong. A browser would then refuse the files.
    for suffix, kind in _FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 200_000
    # A browser leaves out port 80.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
    # The page puts this before each command that it suggests, so that it can be pasted in any folder.
    target = [] if warehouse.target == "duckdb" else ["--target", warehouse.target]
    command = shlex.join(["ghnet", "-w", str(warehouse.workspace.root), *target])
    views_at_once = threading.BoundedSemaphore(3)

    @app.before_request
    def turn_away_strangers() -> None:
        """Another site can make a browser send requests here, and can point its own name at this address."""
        host = request.headers.get("Host", "").lower()
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, f"This page answers only itself, at http://127.0.0.1:{port}/")

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get("/")
    def index() -> AnyResponse:
        # A query in another site's link is shown, and runs only if the user says so. On BigQuery it costs money.
        is_from_outside = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if is_from_outside and "sql" in request.args and "held" not in request.args:
            return redirect(f"/?held=1&{request.query_string.decode('latin-1')}")
        return app.send_static_file("index.html")

    def about(build: WarehouseCache | None) -> dict[str, object]:
        facts = {"bases": build.bases if build else [], "is_simulated": bool(build and build.is_simulated)}
        edition = {"edition": build.edition, "colourings": colourings(build)} if build else {}
        return asdict(editions.state) | facts | edition | {"workspace": str(warehouse), "command": command}

    @app.post("/api/state")
    def state() -> Response:
        return _json(editions.look())

    @app.post("/api/view")
    def page() -> Response:
        address = parse_address(request.get_json())
        with editions.current() as build, views_at_once:
            shown = _VIEWS[address.view](build, address)
            shown.notes[:0] = renamings(address, shown.settled)
            colour(build, address, shown)
            return _json({"page": shown, "condition": about(build)})

    @app.post("/api/<any(behind, measures):part>")
    def part_of_a_page(part: str) -> Response:
        address = parse_address(request.get_json())
        with editions.current() as build:
            if address.edition not in ("", build.edition):
                return _json({"error": "The workspace has been built again.", "is_outdated": True})
            return _json({"behind": evidence_of, "measures": waves.wave_measures}[part](build, address))

    @app.post("/api/graphml")
    def graphml() -> Response:
        """Of the picture that the page has, which no query could be sure to give again."""
        request.max_content_length = _PICTURE_BYTES
        try:
            return _json({"text": "".join(msgspec.convert(request.get_json(), Picture).graphml())})
        except msgspec.ValidationError as error:
            raise GhnetError(f"This is not a picture: {error}.") from None

    @app.post("/api/suggest")
    def suggest() -> Response:
        address = parse_address(request.get_json())
        with editions.current() as build:
            return _json({"found": build.names(address.view).suggest(address.name)})

    @app.errorhandler(GhnetError)
    def explain(error: GhnetError) -> Response:
        # The status is 200, since the page shows the message in place of the view.
        kind = {"is_busy": isinstance(error, Busy), "is_empty": isinstance(error, EmptyWorkspace)}
        message = str(error)
        if isinstance(error, NothingThere) and "`ghnet " in message and "`ghnet build`" not in message:
            message += " Then run `ghnet build`, and this page follows."
        return _json({"error": message, **kind, "condition": about(editions.latest)})

    @app.errorhandler(RuntimeError)
    def end_quietly(error: RuntimeError) -> Response:
        """A request that outlasts the server can start no thread."""
        if not editions.is_closed:
            raise error
        return Response(status=503)

    return app


def _json(content: Any) -> Response:
    return Response(msgspec.json.encode(content), mimetype="application/json", headers={"Cache-Control": "no-store"})
