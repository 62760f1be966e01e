"""A running `ghnet explore`, and headless Chromium on it."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlencode

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.support import BIN, environment, hearing_ctrl_c

KIT = "simulated/web-kit"
MARKUP = "<img src=x onerror=alert(1)>'\"`"
ENDLESS = "select count(*) from range(1000000000000) as numbers (n) where hash(n) = 1"
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@contextmanager
def exploring(workspace, *options, **env):
    """Yields the address."""
    command = [BIN / "ghnet", "explore", "--port=0", *options]
    env["GHNET_WORKSPACE"] = str(workspace)
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, env=environment(env), preexec_fn=hearing_ctrl_c) as process:
        try:
            said = ""
            while not (found := re.search(r"at (http://127[\d.:]+)", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            yield found[1]
        finally:
            process.send_signal(signal.SIGINT)
            try:
                said = process.communicate(timeout=20)[1]
            finally:
                process.kill()
    assert "Traceback" not in said and "Error" not in said, said


def post(url, path, **address):
    return httpx.post(f"{url}/api/{path}", json=address, trust_env=False, timeout=60).json()


@contextmanager
def chromium():
    if not (path := os.environ.get("GHNET_TEST_CHROMIUM") or shutil.which("chromium")):
        pytest.skip("Chromium is not on PATH, and GHNET_TEST_CHROMIUM does not name it")
    with sync_playwright() as driver, driver.chromium.launch(executable_path=path, args=QUIET) as browser:
        yield browser


class Tab:
    """Notes every console error, dialog and request off loopback."""

    def __init__(self, browser, url):
        self.page, self.url, self.faults = browser.new_page(viewport={"width": 1280, "height": 720}), url, []
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        loopback = re.compile(r"(blob:)?http://(127\.0\.0\.1|localhost):")
        self.page.on("request", lambda request: loopback.match(request.url) or self.faults.append(request.url))

    def open(self, **address):
        self.page.goto(f"{self.url}/?{urlencode(address)}")
        return self.settled()

    def settled(self):
        self.page.wait_for_selector("body[aria-busy=false]")
        return self

    def click(self, selector):
        self.page.click(selector)
        return self.settled()

    def run(self, sql):
        self.page.fill("#sql", sql)
        return self.click("#run")

    def choose(self, **options):
        for name, value in options.items():
            self.page.select_option(f"#{name}", value)
            self.settled()
        return self

    def enter(self, box, text):
        """Types in a search box, and presses Enter once it has suggestions or has had time for them."""
        with self.page.expect_response(lambda found: (found.request.post_data_json or {}).get("name") == text):
            self.page.fill(f"[aria-label='{box}']", text)
        self.page.keyboard.press("Enter")
        return self.settled()

    def download(self, kind):
        with self.page.expect_download() as download:
            self.page.click(f"#{kind}")
        return download.value.path().read_bytes()

    def each(self, selector, attribute):
        script = "(found, name) => found.map(element => element.getAttribute(name))"
        return self.page.eval_on_selector_all(selector, script, attribute)

    def fills(self):
        return dict(zip(self.each(".node", "data-label"), self.each(".node", "fill"), strict=True))

    def text(self, selector):
        return self.page.inner_text(selector)

    def places(self):
        """Each node's centre, by its label."""
        script = "nodes => nodes.map(n => [n.dataset.label, n.getScreenCTM().e, n.getScreenCTM().f])"
        return {label: (x, y) for label, x, y in self.page.eval_on_selector_all(".node", script)}

    def ties(self):
        return sorted(self.page.locator("#panel li button").all_inner_texts())
