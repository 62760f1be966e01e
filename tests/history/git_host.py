"""A stand-in for GitHub's git over HTTP, which refuses as GitHub is reported to."""

import gzip
import subprocess
import threading
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.histories import GIT
from tests.loopback import LoopbackServer

TOKEN = "ghp_invented0token"
SIGNED_IN = f"Basic {b64encode(f'x-access-token:{TOKEN}'.encode()).decode()}"
LIMITING = "GitHub is temporarily limiting some unauthenticated downloads. Please retry later or authenticate."


class GitHost(LoopbackServer):
    """Serves the bare repositories in a folder."""

    def __init__(self, folder):
        super().__init__(_Handler)
        self.folder, self.url = folder, f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        """The path, the authorization and the body of each."""
        self.refusals = []
        """For the next requests without a token: a status, `limiting`, or None to answer."""
        self.moved = {}
        self.before_answer = lambda body: None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, signed = self.server, self.headers["Authorization"]
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = gzip.decompress(body) if self.headers["Content-Encoding"] == "gzip" else body
        host.requests.append((self.path, signed, body))
        host.before_answer(body)
        name, _, rest = self.path[1:].partition(".git/")
        refusal = host.refusals.pop(0) if host.refusals and not signed else None
        if refusal == "limiting":
            return self._answer(200, _line(f"ERR {LIMITING}"))
        if refusal or signed not in (None, SIGNED_IN):
            return self._answer(refusal or 401)
        if name in host.moved:
            return self._answer(301, Location=f"{host.moved[name]}.git/{rest}")
        if not (folder := host.folder / f"{name}.git").exists():
            return self._answer(404 if signed else 401)
        serving = ["git", "-c", "uploadpack.allowFilter=true", "upload-pack", "--stateless-rpc"]
        serving += ["--advertise-refs"] * (self.command == "GET")
        variables = GIT | {"GIT_PROTOCOL": self.headers["Git-Protocol"] or ""}
        done = subprocess.run([*serving, folder], input=body, capture_output=True, env=variables)
        return self._answer(200, done.stdout)

    do_POST = do_GET

    def _answer(self, status, body=b"", **headers):
        kind = "advertisement" if self.command == "GET" else "result"
        self.send_response_only(status)
        headers |= {"WWW-Authenticate": 'Basic realm="GitHub"'} if status == 401 else {}
        headers |= {"Content-Type": f"application/x-git-upload-pack-{kind}", "Content-Length": str(len(body))}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def _line(text):
    return f"{len(text) + 4:04x}{text}".encode()


@contextmanager
def hosting(folder):
    with GitHost(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
