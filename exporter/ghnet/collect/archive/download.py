"""Streaming one hour from the archive's server."""

import random
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar

import httpx

from ghnet.collect.archive.faults import MissingHour, ServerFault, TruncatedFile

ATTEMPTS = 5
_MAX_WAIT_SECONDS = 60

T = TypeVar("T")


@cache
def _client() -> httpx.Client:
    # The server turns away Python's default User-Agent.
    headers = {"User-Agent": "ghnet", "Accept-Encoding": "identity"}
    return httpx.Client(follow_redirects=True, headers=headers, timeout=httpx.Timeout(60, connect=10))


def download(url: str, consume: Callable[[Iterator[bytes]], T], first_wait: float) -> T:
    """Give the body to `consume`, starting it afresh after each passing fault."""
    for attempt in range(1, ATTEMPTS + 1):
        wait = first_wait * 2 ** (attempt - 1) * random.uniform(1, 1.25)
        try:
            with _client().stream("GET", url) as response:
                status = response.status_code
                if response.is_success:
                    return consume(response.iter_raw())
                if status == 404:
                    raise MissingHour("the archive has no such hour (404)")
                fault = f"the server answered {status}"
                if status < 500 and status not in (408, 429):
                    raise ServerFault(fault)
                if (asked := response.headers.get("Retry-After", "")).isdigit():
                    wait = max(wait, min(int(asked), _MAX_WAIT_SECONDS))
        except TruncatedFile:
            # Without a stated length, a cut connection looks just like this.
            if attempt == ATTEMPTS:
                raise
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            fault = f"the connection failed ({str(error) or type(error).__name__})"
        if attempt < ATTEMPTS:
            time.sleep(wait)
    raise ServerFault(f"{fault}, {ATTEMPTS} times")
