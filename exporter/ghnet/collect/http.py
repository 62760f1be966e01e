"""A request that is tried again when it fails in a way that may pass.

GitHub's API does not come through here: its rate limits need the rules in `github/client.py`.
"""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import httpx

T = TypeVar("T")


@dataclass(eq=False)
class RequestFailed(Exception):
    attempts: int
    status: int | None = None
    """None if no answer came."""
    error: Exception | None = None
    """What broke the connection or the body. None if the server refused with its status."""
    retry_after: int | None = None
    """The seconds that the server asked to wait."""


@dataclass(frozen=True)
class Retrying:
    """A failed connection is tried again, and so are the statuses 408, 429 and 5xx.

    The pause doubles each time, or is the server's Retry-After, up to `longest_wait`, if that is longer.
    """

    attempts: int
    first_wait: float
    longest_wait: float
    also_retry: tuple[type[Exception], ...] = ()
    wait: Callable[[float, RequestFailed], None] = lambda seconds, failure: time.sleep(seconds)
    """Lets a pause pass, and may raise to give up early."""
    is_final: Callable[[httpx.Response], bool] = lambda response: False
    """Whether its headers show that an answer with such a status would only come again."""


def request(
    client: httpx.Client,
    url: httpx.URL | str,
    read: Callable[[httpx.Response], T],
    retrying: Retrying,
    body: str | None = None,
) -> T:
    """A GET, or with a body a POST. Returns what `read` makes of the streamed response, or raises `RequestFailed`."""
    failure = RequestFailed(attempts=0)
    while True:
        failure = RequestFailed(failure.attempts + 1)
        try:
            with client.stream("GET" if body is None else "POST", url, content=body) as response:
                failure.status = response.status_code
                if (failure.status < 500 and failure.status not in (408, 429)) or retrying.is_final(response):
                    return read(response)
                if (asked := response.headers.get("Retry-After", "")).isdecimal():
                    failure.retry_after = int(asked)
        except (httpx.HTTPError, httpx.InvalidURL, *retrying.also_retry) as error:  # type: ignore[misc]
            failure.error = error
        if failure.attempts == retrying.attempts or isinstance(failure.error, httpx.TooManyRedirects):
            raise failure
        # The random part keeps workers that failed together from coming back together.
        pause = retrying.first_wait * 2 ** (failure.attempts - 1) * random.uniform(1, 1.25)
        retrying.wait(max(pause, min(failure.retry_after or 0, retrying.longest_wait)), failure)
