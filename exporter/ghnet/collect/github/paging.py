"""Paging through the REST API's lists, from where the last sync stopped. Each page comes with its cursor."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from ghnet.collect.github.client import Client, Reply, Unavailable
from ghnet.collect.github.rows import Json

_PAGE_SIZE = 100
# How long a change may take to show in a list.
_LAG = timedelta(minutes=10)

ApiPage = tuple[list[Json], Any]


def changed_since(client: Client, path: str, since: str | None, started: datetime, **more: str) -> Iterator[ApiPage]:
    """Asks for a first page again and again, each time from the latest change seen.

    Later pages are capped, sometimes without a word, and an edit during the reading would shift them past an item.
    """
    seen: set[tuple[int, str]] = set()
    link, latest = None, since
    while True:
        order = {"sort": "updated", "direction": "asc", "per_page": _PAGE_SIZE, **({"since": since} if since else {})}
        reply = client.get(link) if link else client.get(path, **order, **more)
        page = _listed(reply)
        latest = max(filter(None, [latest, *(found["updated_at"] for found in page)]), default=None)
        fresh = [found for found in page if (found["id"], found["updated_at"]) not in seen]
        seen = {entry for entry in seen if entry[1] == latest} | {(found["id"], found["updated_at"]) for found in page}
        # A full page without a link may be the cap, and not the end.
        is_full = len(page) >= _PAGE_SIZE
        if not reply.next_page and (not is_full or latest == since):
            after = datetime.fromisoformat(latest) + timedelta(seconds=1) if latest else None
            if is_full and after and _listed(client.get(path, **order | {"since": _spelled(after)}, **more)):
                raise Unavailable(f"more items changed at {latest} than GitHub will list")
            yield fresh, after and _spelled(min(after, started - _LAG))
            return
        yield fresh, latest
        # If a whole page changed in the same second, `since` cannot get past it, so follow its link.
        link, since = reply.next_page if latest == since else None, latest


def added_after(client: Client, path: str, cursor: list[Any] | None, **more: str) -> Iterator[ApiPage]:
    """For a list that is oldest first and has no `since`. The cursor is a page, and its last item."""
    number, latest, last_id = cursor or (1, "", None)
    while True:
        reply = client.get(path, per_page=_PAGE_SIZE, page=number, **more)
        page = _listed(reply)
        # Deletions move everything forward, so the new items may begin on an earlier page.
        if number == 1 or (page and page[0]["created_at"] <= latest):
            break
        number -= 1
    while True:
        fresh = [found for found in page if found["created_at"] >= latest and found["id"] != last_id]
        if fresh:
            latest, last_id = fresh[-1]["created_at"], fresh[-1]["id"]
        yield fresh, [number, latest, last_id]
        if not reply.next_page:
            return
        reply, number = client.get(reply.next_page), number + 1
        page = _listed(reply)


def _listed(reply: Reply) -> list[Json]:
    if reply.status != 204 and not isinstance(reply.body, list):
        raise Unavailable("GitHub's answer was not a list")
    return reply.body or []


def _spelled(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"
