"""xDD, GitLab and Bitbucket on loopback, as their clients and manuals describe them."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.loopback import LoopbackServer

PER_PAGE = 3
# Links name another host, to which nothing must be sent. Nothing listens there.
ELSEWHERE = "http://127.0.0.1:1"
MADE = "2019-03-04T05:06:07.000+00:00"


class Services:
    def __init__(self):
        self.articles, self.requests, self.scrolls, self.url = [], [], {}, None
        self.gitlab, self.gitlab_moves, self.bitbucket = [], {}, []
        self.interfere = lambda path: None

    @property
    def env(self):
        paths = {"XDD": "xdd", "GITLAB": "api/v4", "BITBUCKET": "2.0"}
        return {f"GHNET_{name}_URL": f"{self.url}/{path}" for name, path in paths.items()}

    def answer(self, path, query):
        if path == "/xdd/snippets":
            return self._snippets(query)
        return self._gitlab(*path.split("/")[3:]) if path.startswith("/api/v4/") else self._bitbucket(path)

    def _snippets(self, query):
        """A cursor keeps its name, and moves on with each request."""
        if not (scroll := query.get("scroll_id")):
            assert query["full_results"]
            dated = (a for a in self.articles if a["coverDate"][-4:] >= query.get("min_published", "")[:4])
            scroll = f"scroll{len(self.requests)}"
            self.scrolls[scroll] = [[a for a in dated if query["term"] in " ".join(a["highlight"]).lower()], 0]
        if scroll not in self.scrolls:
            return 200, {}, {"error": {"message": "No search context found"}}
        found, at = self.scrolls[scroll]
        self.scrolls[scroll][1] += PER_PAGE
        link = f"{ELSEWHERE}/xdd/snippets?scroll_id={scroll}" if at + PER_PAGE < len(found) else ""
        page = {"hits": len(found), "data": found[at : at + PER_PAGE], "next_page": link, "license": "CC BY-NC 2.0"}
        return 200, {}, {"success": page}

    def _gitlab(self, kind, name, *rest):
        name, absent = unquote(name).lower(), (404, {}, {"message": "404 Project Not Found"})
        if kind != "projects":
            owned = [{"path_with_namespace": path} for path in self.gitlab if path.lower().startswith(f"{name}/")]
            return (200, {}, owned) if owned and kind == "groups" else absent
        if name in self.gitlab_moves:
            return 301, {"location": f"{ELSEWHERE}/api/v4/projects/{self.gitlab.index(self.gitlab_moves[name])}"}, {}
        if rest:
            return (200, {}, {"R": 20.5, "Julia": 79.5}) if rest == ("languages",) else (404, {}, {"error": "404"})
        for number, path in enumerate(self.gitlab):
            if name in (path.lower(), str(number)):
                facts = {"created_at": MADE, "star_count": 7, "forks_count": 2, "license": {"key": "gpl-3.0"}}
                return 200, {}, {"id": number, "path_with_namespace": path, **facts}
        return absent

    def _bitbucket(self, path):
        name = path.removeprefix("/2.0/repositories/")
        if name in self.bitbucket:
            return 200, {}, {"uuid": f"{{{name}}}", "full_name": name, "created_on": MADE, "language": "c++"}
        owned = [{"full_name": other} for other in self.bitbucket if other.startswith(f"{name}/")]
        return (200, {}, {"values": owned}) if owned else (404, {}, {"type": "error"})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        services, address = self.server.services, urlsplit(self.path)
        services.requests.append(self.path)
        answer = services.interfere(self.path) or services.answer(address.path, dict(parse_qsl(address.query)))
        if answer == "drop":
            return
        status, headers, body = answer
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"content-type": "application/json", **headers, "content-length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving_papers():
    with LoopbackServer(Handler) as server:
        server.services = Services()
        server.services.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.services
        finally:
            server.shutdown()


def article(number, *highlights):
    facts = {"title": f"Paper {number}", "pubname": "Journal of Tests", "coverDate": f"March {2010 + number}"}
    return {"_gddid": f"g{number}", "doi": f"10.1000/P{number}", "highlight": list(highlights), **facts}
