"""The most forked repositories at a recent date, from GitHub's present counters."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import NamedTuple

from ghnet.collect.github.client import Client, Unavailable
from ghnet.collect.github.rows import Json
from ghnet.errors import GhnetError

# Forks that were deleted since the date cannot be counted, so the error grows with every month.
DAYS_BACK_AT_MOST = 90
_PAGE_SIZE = 100
_PAGES_A_SEARCH = 10
_TRIES = 3


class ForkCount(NamedTuple):
    repository: str
    id: int
    forks: int


def most_forked(client: Client, day: date, places: int, on_progress: Callable[[int], None]) -> list[ForkCount]:
    """Ranks by the forks at the end of `day`, which are today's counter less the forks made since."""
    ranked: list[ForkCount] = []
    try:
        for number, found in enumerate(_by_present_forks(client, day), 1):
            # The results are in order of present forks, so no later one can enter the ranking.
            if len(ranked) == places and found["forks_count"] < ranked[-1].forks:
                break
            forks = max(found["forks_count"] - _forks_since(client, found["id"], day), 0)
            ranked.append(ForkCount(found["full_name"], found["id"], forks))
            ranked = sorted(ranked, key=lambda place: (-place.forks, place.repository.lower()))[:places]
            on_progress(number)
    except Unavailable as fault:
        raise GhnetError(f"The ranking failed, so no repositories were chosen: {fault}. Try again later.") from None
    return ranked


def _by_present_forks(client: Client, day: date) -> Iterator[Json]:
    """A search gives 1,000 results at most, so the next one starts from the last count."""
    seen: set[int] = set()
    forks = ">=1"
    while True:
        for number in range(1, _PAGES_A_SEARCH + 1):
            page = _search(client, f"forks:{forks} created:<={day} fork:true is:public", number)
            yield from (found for found in page if found["id"] not in seen)
            seen.update(found["id"] for found in page)
            if len(page) < _PAGE_SIZE:
                return
        if forks == (following := f"1..{page[-1]['forks_count']}"):
            raise GhnetError(f"GitHub's search can list only the {len(seen):,} most forked. Ask for fewer.")
        forks = following


def _search(client: Client, query: str, number: int) -> list[Json]:
    for _ in range(_TRIES):
        reply = client.get(
            "/search/repositories", q=query, sort="forks", order="desc", per_page=_PAGE_SIZE, page=number
        )
        if isinstance(reply.body, dict) and reply.body.get("incomplete_results") is False:
            return list(reply.body["items"])
    raise Unavailable("its search kept timing out")


def _forks_since(client: Client, repository_id: int, day: date) -> int:
    # A fork that is made meanwhile pushes another onto the next page, where it comes again.
    newer: set[int] = set()
    reply = client.get(f"/repositories/{repository_id}/forks", sort="newest", per_page=_PAGE_SIZE)
    while True:
        page = [fork["id"] for fork in reply.body if fork["created_at"][:10] > str(day)]
        newer.update(page)
        if len(page) < len(reply.body) or not reply.next_page:
            return len(newer)
        reply = client.get(reply.next_page)
