"""Asking a JSON API at one address, at its pace."""

import os
import re
import time
from collections.abc import Mapping

import httpx

from ghnet.collect.github.client import Wait
from ghnet.errors import GhnetError

_RETRIES = 3
_LONGEST_WAIT = 300


class NoAnswer(GhnetError):
    """It says nothing of what was asked about."""


class Closed(NoAnswer):
    """There is no use in asking anything more for now."""


class Service:
    def __init__(self, setting: str, default: str, wait: Wait, token: str = "", seconds_apart: float = 0) -> None:
        address = (os.environ.get(setting) or default).rstrip("/")
        if not re.fullmatch(r"https?://[^/@\s]+(/\S*)?", address):
            raise GhnetError(f"{setting} must be an address such as {default}.")
        # A library would quote a malformed header in its error.
        if not re.fullmatch(r"[!-~]*", token):
            raise GhnetError(f"The token for {default} holds spaces or other characters that no token has.")
        headers = {"User-Agent": "ghnet", "Accept": "application/json"} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        self._http, self._address = httpx.Client(headers=headers, timeout=60), address
        self._setting, self._wait, self._seconds_apart, self._due = setting, wait, seconds_apart, 0.0
        self.name = httpx.URL(address).host
        self.calls_left: int | None = None

    def get(self, path: str, parameters: Mapping[str, str | int] | None = None) -> httpx.Response:
        """A path below the address, or a link from a reply. Whatever host a link names, the request goes to ours."""
        url = self._ours(path) if "://" in path else httpx.URL(self._address + path, params=parameters)
        faults = 0
        for _ in range(_RETRIES + 5):
            if self.calls_left is not None:
                if self.calls_left <= 0:
                    raise Closed(f"{self.name}'s hourly limit is used up")
                self.calls_left -= 1
            time.sleep(max(self._due - time.monotonic(), 0))
            self._due = time.monotonic() + self._seconds_apart
            try:
                reply = self._http.get(url)
            except httpx.HTTPError as error:
                fault, asked = f"{self.name} cannot be reached ({type(error).__name__}; see {self._setting})", ""
                if isinstance(error, httpx.ConnectError) and faults:
                    raise Closed(fault) from None
            else:
                if reply.has_redirect_location:
                    url = self._ours(str(url.join(reply.headers["location"])))
                    continue
                if reply.status_code < 500 and reply.status_code != 429:
                    return reply
                fault, asked = f"{self.name} answered {reply.status_code}", reply.headers.get("retry-after", "")
                if reply.status_code == 429 and (
                    not asked.isdigit() or int(asked) > _LONGEST_WAIT or faults == _RETRIES
                ):
                    raise Closed(f"{self.name} is limiting requests")
            if faults == _RETRIES:
                raise NoAnswer(fault)
            self._wait(min(int(asked), _LONGEST_WAIT) if asked.isdigit() else 2**faults, fault)
            faults += 1
        raise NoAnswer(f"{self.name} redirects in a circle")

    def _ours(self, link: str) -> httpx.URL:
        try:
            return httpx.URL(self._address).copy_with(raw_path=httpx.URL(link).raw_path)
        except httpx.InvalidURL:
            raise NoAnswer(f"{self.name} gave a link that is no address") from None
