"""Paging through the REST API's lists, from where the last sync stopped. Each page comes with its cursor."""

from bisect import bisect
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from ghnet.collect.github.batch_size import BatchSize
from ghnet.collect.github.client import Client, Reply, TooHeavy, Unavailable
from ghnet.collect.github.rows import Json

PAGE_SIZE = 100
_SMALLEST_PAGE = 10
# How long a change may take to show in a list.
_LAG = timedelta(minutes=10)
_SECOND = timedelta(seconds=1)

ApiPage = tuple[list[Json], Any]


class TooCrowded(Unavailable):
    """The list cannot be read past a second in which very many items changed."""


def cursor_for_all_before(started: datetime) -> str:
    """From where `changed_since` goes on, if all that had changed by that time has been fetched."""
    return spelled(started - _LAG)


def changed_since(client: Client, path: str, since: str | None, started: datetime, **more: str) -> Iterator[ApiPage]:
    """Asks for a first page again and again, each time from a little before the end of the last.

    Later pages are capped, sometimes without a word, and an edit during the reading would shift them past an item.
    """
    seen: set[tuple[int, str]] = set()
    size, link, latest = BatchSize(PAGE_SIZE, _SMALLEST_PAGE), None, since
    order = {"sort": "updated", "direction": "asc", **more}
    while True:
        reply, asked = _page(client, size, link, path, order | ({"since": since} if since else {}))
        times = [found["updated_at"] for found in listed(reply)]
        fresh = [found for found in listed(reply) if (found["id"], found["updated_at"]) not in seen]
        seen = {entry for entry in seen if entry[1] >= (since or "")} | {(f["id"], f["updated_at"]) for f in fresh}
        latest = max(filter(None, [latest, *times]), default=None)
        # An item that is edited while the page is made shows a time too late for its place, so take the lesser of two.
        # The second before it is for a `since` that leaves out its own.
        onward = _moved(min(times[-2:]), -_SECOND) if times else ""
        # A full page without a link may be the cap, and not the end. The overlap then gives way, if that helps.
        is_full = len(times) >= asked
        if is_full and not reply.next_page and onward <= (since or ""):
            onward = min(times[-2:])
        can_move = onward > (since or "")
        if not reply.next_page and not (is_full and can_move):
            if is_full and _has_more(client, path, order, max(times), seen):
                raise TooCrowded(f"more items changed at {max(times)} than GitHub will list")
            yield fresh, latest and min(_moved(latest, _SECOND), cursor_for_all_before(started))
            return
        # If a whole page changed in the same second, `since` cannot get past it, so follow its link.
        link, since = (None, onward) if can_move else (reply.next_page, since)
        if not link:
            size.passed(asked)
        yield fresh, since


def made_between(client: Client, path: str, since: str, end: str) -> Iterator[ApiPage]:
    """What was made up to `end`, and has been made or changed from `since` on. It is listed in the order of its making.

    As `changed_since`, it asks for a first page from a little before the end of the last. That page begins with older
    items that were changed later, so where those are many, it follows some links first.
    """
    seen: set[int] = set()
    size, link, repeated, gained = BatchSize(PAGE_SIZE, _SMALLEST_PAGE), None, 0, 0
    while True:
        reply, asked = _page(client, size, link, path, {"sort": "created", "direction": "asc", "since": since})
        times = [found["created_at"] for found in listed(reply)]
        fresh = [found for found in listed(reply) if found["id"] not in seen and found["created_at"] <= end]
        seen.update(found["id"] for found in fresh)
        if (not reply.next_page and len(times) < asked) or min(times[-2:], default="") > end:
            yield fresh, end
            return
        onward = _moved(min(times[-2:]), -_SECOND) if times else ""
        repeated += sum(time <= since for time in times)
        gained += sum(time > since for time in times)
        if onward > since and (gained >= 4 * repeated or not reply.next_page):
            since, link, repeated, gained = onward, None, 0, 0
            size.passed(asked)
        elif not (link := reply.next_page):
            raise TooCrowded(f"more items changed after {since} than GitHub will list")
        yield fresh, since


def _page(client: Client, size: BatchSize, link: str | None, path: str, query: dict[str, str]) -> tuple[Reply, int]:
    """Returns the size that was asked for, too. Where a page is too heavy, this is a smaller first page."""
    while True:
        asked = size.now
        get = client.get_or_shrink if asked > size.least else client.get
        try:
            return get(link) if link else get(path, per_page=asked, **query), asked
        except TooHeavy:
            if asked == size.least:
                raise
            size.failed(asked)
            link = None


def _has_more(client: Client, path: str, order: dict[str, str], latest: str, seen: set[tuple[int, str]]) -> bool:
    """The newest change tells whether the end was reached, unless it was made in the crowded second too."""
    newest = listed(client.get(path, per_page=1, **order | {"direction": "desc"}))
    return any((found["id"], found["updated_at"]) not in seen and found["updated_at"] >= latest for found in newest)


def added_after(client: Client, path: str, cursor: list[Any] | None, **more: str) -> Iterator[ApiPage]:
    """For a list that is oldest first and has no `since`. The cursor is a page of 100, and the last item read.

    A deletion moves everything forward, so each page must overlap what was read. If it does not, ghnet steps back.
    """
    number, stored_at, stored_id = cursor or (1, "", None)
    index, latest, last_id = (number - 1) * PAGE_SIZE, stored_at, stored_id
    seen: set[int] = set()
    seen_at_last_step_back, has_come_forward = -1, False
    while True:
        # A page begins at a multiple of its size. This size takes in `index`, and as much after it as any.
        size = max(range(PAGE_SIZE, 0, -1), key=lambda size: size - index % size)
        start = index - index % size
        page = listed(reply := client.get(path, per_page=size, page=start // size + 1, **more))
        overlaps = not start or any(found["id"] in seen or found["created_at"] <= stored_at for found in page)
        # If stepping back found nothing new, the item that should overlap is only hidden.
        if not overlaps and not (has_come_forward and len(seen) == seen_at_last_step_back):
            index, seen_at_last_step_back, has_come_forward = max(start - PAGE_SIZE + 1, 0), len(seen), False
            continue
        fresh = [f for f in page if f["id"] not in seen and f["created_at"] >= stored_at and f["id"] != stored_id]
        seen.update(found["id"] for found in fresh)
        if fresh:
            latest, last_id = fresh[-1]["created_at"], fresh[-1]["id"]
        yield fresh, [(start + max(len(page) - 1, 0)) // PAGE_SIZE + 1, latest, last_id]
        if not reply.next_page:
            return
        index, has_come_forward = start + size - 1, True


def cursor_at(client: Client, path: str, start: str, **more: str) -> list[Any]:
    """For `added_after`, to begin at a time. The last page that begins before it is found by doubling and halving."""

    def begins_before(number: int) -> bool:
        page = listed(client.get(path, per_page=PAGE_SIZE, page=number, **more))
        return bool(page) and page[0]["created_at"] < start

    beyond = 2
    while begins_before(beyond):
        beyond *= 2
    between = range(beyond // 2 + 1, beyond)
    return [beyond // 2 + bisect(between, False, key=lambda number: not begins_before(number)), start, None]


def whole_list(client: Client, path: str) -> list[Json]:
    """For a list that is oldest first, and short."""
    return [found for page, _ in added_after(client, path, None) for found in page]


def listed(reply: Reply) -> list[Json]:
    if reply.status != 204 and not isinstance(reply.body, list):
        raise Unavailable("GitHub's answer was not a list")
    return reply.body or []


def _moved(time: str, by: timedelta) -> str:
    return spelled(datetime.fromisoformat(time) + by)


def spelled(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%SZ}"
