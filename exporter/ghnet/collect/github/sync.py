"""Fetching one repository's whole history, and later only what has changed."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec import Struct, structs

from ghnet.collect.github.client import Client, Reply, Unavailable
from ghnet.collect.github.details import DetailQuestion, fetch_details
from ghnet.collect.github.graphql import Asker
from ghnet.collect.github.paging import ApiPage, added_after, changed_since
from ghnet.collect.github.rows import InlineComment, Item, ItemFactory, Json, Lookup, ThreadFacts
from ghnet.collect.landing import Landing
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection

_THREADS_PER_CALL = 50
# Stored with the cursors of a history that is fetched from its start. Those of version 0.1.0 have no such number.
_FACTS = 2


class WantedRepository(NamedTuple):
    name: str
    id: int | None = None
    """If the id is known, it overrules the name, which may since have passed to another repository."""
    made_by: date | None = None
    """A repository that was made after this day is another one that took the name later."""


class SyncState(Struct):
    """A row of `landing_github_syncs`."""

    repository_id: int
    created_at: datetime
    fork_count: int | None = None
    synced_at: datetime | None = None
    cursors: str = "{}"
    landed_at: datetime | None = None


@dataclass(frozen=True)
class Synced:
    name: str
    fetched: Counter[str]
    was_synced_before: bool
    was_begun_before: bool


def find_repository(client: Client, wanted: WantedRepository) -> Reply:
    reply = None
    try:
        if "/" in wanted.name:
            reply = client.get(f"/repos/{quote(wanted.name)}")
    except Unavailable as fault:
        if fault.status != 404 or wanted.id is None:
            raise
    if reply is None or (wanted.id is not None and reply.body["id"] != wanted.id):
        reply = client.get(f"/repositories/{wanted.id}")
    if reply.body.get("private"):
        raise Unavailable("it is private, and ghnet studies only what is public", 404)
    if wanted.made_by and (made := reply.body["created_at"][:10]) > str(wanted.made_by):
        raise Unavailable(f"it was made on {made}, after the period. Only the archive has an earlier one of that name")
    return reply


def as_lookup(wanted: WantedRepository, reply: Reply) -> Lookup:
    identifier, name, made = reply.body["id"], reply.body["full_name"], datetime.fromisoformat(reply.body["created_at"])
    return Lookup("repository", f"r{identifier}", wanted.name, "found", reply.at, identifier, name, created_at=made)


def sync(
    client: Client,
    connection: Connection,
    wanted: WantedRepository,
    reload: bool,
    on_page: Callable[[Counter[str]], None],
) -> Synced:
    try:
        with Landing(connection) as landing:
            return _sync(client, connection, landing, wanted, reload, on_page)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise Unavailable(f"GitHub's answer had an unexpected form ({error!r})") from None


def _sync(
    client: Client,
    connection: Connection,
    landing: Landing,
    wanted: WantedRepository,
    reload: bool,
    on_page: Callable[[Counter[str]], None],
) -> Synced:
    reply = find_repository(client, wanted)
    identifier, name, started = reply.body["id"], reply.body["full_name"], reply.at
    created_at = datetime.fromisoformat(reply.body["created_at"])
    landing.add("landing_github_lookups", [as_lookup(wanted, reply)])
    stored = connection.query(read_query(__package__, "progress"), repository_id=identifier)
    progress = next((SyncState(*row) for row in stored), SyncState(identifier, created_at))
    cursors = ({} if reload else json.loads(progress.cursors)) or {"facts": _FACTS}
    items, asker, fetched = ItemFactory(identifier, started), Asker(client, _THREADS_PER_CALL), Counter[str]()

    def land(rows: list[Item], **facts: object) -> None:
        # The items are added first, so that a stored cursor never points past items that are not stored.
        landing.add("landing_github_items", rows)
        now = structs.replace(progress, cursors=json.dumps(cursors), landed_at=datetime.now(UTC), **facts)
        landing.add("landing_github_syncs", [now])
        landing.checkpoint()

    for list_name, parse, pages in _lists(client, f"/repos/{quote(name)}", items, cursors):
        for page, cursor in pages:
            listed = [(parse(found), found) for found in page]
            details = fetch_details(asker, items, _questions(listed, name))
            _add_facts(landing, listed, details.code)
            rows = [row for row, _ in listed] + details.items
            cursors[list_name] = cursor
            land(rows)
            fetched.update(row.kind for row in rows)
            on_page(fetched)
    land([], synced_at=started, fork_count=reply.body.get("forks_count"))
    return Synced(name, fetched, progress.synced_at is not None, progress.cursors != "{}")


def _questions(listed: list[tuple[Item, Json]], repository: str) -> list[DetailQuestion]:
    threads = [DetailQuestion.of_thread(row, repository) for row, _ in listed if row.kind == "thread"]
    return threads + [DetailQuestion.of_reactions(row, raw["node_id"]) for row, raw in listed if _has_reactions(raw)]


def _add_facts(landing: Landing, listed: list[tuple[Item, Json]], code: dict[str, Json]) -> None:
    for row, raw in listed:
        if row.kind == "thread":
            landing.add("landing_github_threads", [ThreadFacts.of(row, raw, code.get(row.thing_key, {}))])
        elif row.kind == "review_comment":
            landing.add("landing_github_inline_comments", [InlineComment(row.thing_key, raw.get("in_reply_to_id"))])


def _lists(
    client: Client, base: str, items: ItemFactory, cursors: dict[str, Any]
) -> Iterator[tuple[str, Callable[[Json], Item], Iterator[ApiPage]]]:
    """Threads come after comments, so that no comment lacks its thread."""
    for path, parse in (("issues/comments", items.comment), ("pulls/comments", items.review_comment)):
        yield path, parse, changed_since(client, f"{base}/{path}", cursors.get(path), items.fetched_at)
    threads = changed_since(client, f"{base}/issues", cursors.get("issues"), items.fetched_at, state="all")
    yield "issues", items.thread, threads
    commit_comments = added_after(client, f"{base}/comments", cursors.get("comments"))
    yield "comments", items.commit_comment, _unless_empty(commit_comments)
    yield "forks", items.fork, added_after(client, f"{base}/forks", cursors.get("forks"), sort="oldest")


def _unless_empty(pages: Iterator[ApiPage]) -> Iterator[ApiPage]:
    """A repository without commits answers 409, and may still have issues."""
    try:
        yield from pages
    except Unavailable as fault:
        if fault.status != 409:
            raise


def _has_reactions(found: Json) -> bool:
    return bool((found.get("reactions") or {}).get("total_count"))
