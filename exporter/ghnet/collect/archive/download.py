"""Streaming one hour from the archive's server."""

import random
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import TypeVar

import httpx

from ghnet.collect.archive.faults import BrokenBody, MissingHour, ServerFault, TruncatedFile

ATTEMPTS = 5
_MAX_WAIT_SECONDS = 60
# A body that trickles never trips the timeout of a single read.
WINDOW_SECONDS = 30
_LEAST_BYTES_A_WINDOW = 100_000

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
        is_answered = False
        try:
            with _client().stream("GET", url) as response:
                status = response.status_code
                if is_answered := response.is_success:
                    return consume(_unless_trickling(response.iter_raw()))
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
    raise (BrokenBody if is_answered else ServerFault)(f"{fault}, {ATTEMPTS} times")


def _unless_trickling(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Only the time spent waiting for the server counts."""
    waited, size, asked_at = 0.0, 0, time.monotonic()
    for chunk in chunks:
        waited, size = waited + time.monotonic() - asked_at, size + len(chunk)
        if size >= _LEAST_BYTES_A_WINDOW:
            waited, size = 0, 0
        elif waited > WINDOW_SECONDS:
            raise BrokenBody(f"the download was too slow ({size:,} bytes in {waited:.0f} seconds)")
        yield chunk
        asked_at = time.monotonic()
