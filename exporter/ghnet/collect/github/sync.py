"""Fetching one repository's whole history, and later only what has changed."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec import Struct, structs

from ghnet.collect.github.client import Client, Reply, Unavailable
from ghnet.collect.github.details import DetailQuestion, fetch_details
from ghnet.collect.github.finding import WantedRepository, as_lookup, find_repository
from ghnet.collect.github.graphql import Asker
from ghnet.collect.github.paging import (
    ApiPage,
    TooCrowded,
    added_after,
    changed_since,
    cursor_for_all_before,
    whole_list,
)
from ghnet.collect.github.rows import InlineComment, Item, ItemFactory, Json, ThreadFacts
from ghnet.collect.github.totals import ThreadCounts, count_threads, stored_counts, unlisted_numbers
from ghnet.collect.landing import Landing
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection

_THREADS_PER_CALL = 50
# Stored with the cursors of a history that is fetched from its start. Those of version 0.1.0 have no such number.
_FACTS = 2
_SWITCHES = {"has_issues": "issues", "has_pull_requests": "pull requests"}
_ABSENT = (404, 410)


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
    switched_off: list[str]
    """Of issues and pull requests, those that its owner has switched off. GitHub then hides any that it had."""


class SyncPlan(NamedTuple):
    """The size of a sync that fetches a whole history."""

    name: str
    threads: int
    forks: int
    is_resumed: bool

    @property
    def calls(self) -> int:
        """A thread takes about an eighth of a call, with its comments and reviews."""
        return 7 + self.threads // 8 + self.forks // 90


def sync(
    client: Client,
    connection: Connection,
    wanted: WantedRepository,
    reload: bool,
    on_page: Callable[[Counter[str]], None],
    on_start: Callable[[SyncPlan], None] = lambda plan: None,
) -> Synced:
    try:
        with Landing(connection) as landing:
            reply = find_repository(client, wanted)
            landing.add("landing_github_lookups", [as_lookup(wanted, reply)])
            return _RepositorySync(client, connection, landing, reply, reload, on_page).run(on_start)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise Unavailable(f"GitHub's answer had an unexpected form ({error!r})") from None


class _RepositorySync:
    def __init__(
        self,
        client: Client,
        connection: Connection,
        landing: Landing,
        repository: Reply,
        reload: bool,
        on_page: Callable[[Counter[str]], None],
    ) -> None:
        self._client, self._connection, self._landing, self._on_page = client, connection, landing, on_page
        self._facts, self._id, self._name = repository.body, repository.body["id"], repository.body["full_name"]
        self._base, self._items = f"/repos/{quote(self._name)}", ItemFactory(self._id, repository.at)
        self._switched_off = [name for key, name in _SWITCHES.items() if self._facts.get(key) is False]
        stored = connection.query(read_query(__package__, "progress"), repository_id=self._id)
        fresh = SyncState(self._id, datetime.fromisoformat(self._facts["created_at"]))
        self._before = next((SyncState(*row) for row in stored), fresh)
        self._cursors: dict[str, Any] = ({} if reload else json.loads(self._before.cursors)) or {"facts": _FACTS}
        self._asker, self._fetched = Asker(client, _THREADS_PER_CALL), Counter[str]()
        self._counts: dict[int, ThreadCounts] = {}
        self._unread: list[str] = []
        """The lists of comments that GitHub would not give, which are therefore fetched thread by thread."""

    def run(self, on_start: Callable[[SyncPlan], None]) -> Synced:
        items, cursors, started = self._items, self._cursors, self._items.fetched_at
        total = count_threads(
            self._client, self._name, *(name not in self._switched_off for name in _SWITCHES.values())
        )
        if self._before.synced_at is None or "issues" not in cursors:
            on_start(SyncPlan(self._name, total, self._facts.get("forks_count") or 0, len(cursors) > 1))
        # Threads come after comments, so that no comment lacks its thread and each thread's count can be checked.
        self._read_comments("issues/comments", items.comment)
        self._read_comments("pulls/comments", items.review_comment)
        self._read_threads(total)
        cursors |= dict.fromkeys(self._unread, cursor_for_all_before(started))
        # A repository without commits answers 409, and may still have issues.
        with _passing_over(409):
            self._read("comments", items.commit_comment, added_after(self._client, *self._place("comments")))
        self._read("forks", items.fork, added_after(self._client, *self._place("forks"), sort="oldest"))
        self._land(synced_at=started, fork_count=self._facts.get("forks_count"))
        was_synced, was_begun = self._before.synced_at is not None, self._before.cursors != "{}"
        return Synced(self._name, self._fetched, was_synced, was_begun, self._switched_off)

    def _place(self, list_name: str) -> tuple[str, Any]:
        return f"{self._base}/{list_name}", self._cursors.get(list_name)

    def _read(self, list_name: str, parse: Callable[[Json], Item], pages: Iterator[ApiPage]) -> None:
        for page, cursor in pages:
            self._take(parse, page)
            self._cursors[list_name] = cursor
            self._land()

    def _read_comments(self, list_name: str, parse: Callable[[Json], Item]) -> None:
        """Going thread by thread is costly, so a list must fail twice at one place, with GitHub otherwise up."""
        failed_at: list[object] = []
        while True:
            try:
                pages = changed_since(self._client, *self._place(list_name), self._items.fetched_at)
                return self._read(list_name, parse, self._only_of_the_list(pages))
            except _ListFailed as failure:
                if not failure.is_lasting and self._cursors.get(list_name) not in failed_at:
                    failed_at.append(self._cursors.get(list_name))
                    self._client.get(self._base)
                else:
                    return self._unread.append(list_name)

    def _only_of_the_list(self, pages: Iterator[ApiPage]) -> Iterator[ApiPage]:
        """Tells a failure of the list itself from one of what is asked about its items."""
        try:
            yield from pages
        except Unavailable as fault:
            is_lasting = isinstance(fault, TooCrowded) or (fault.status in _ABSENT and bool(self._switched_off))
            if is_lasting or fault.status in (502, 504):
                raise _ListFailed(is_lasting) from None
            raise

    def _read_threads(self, total: int) -> None:
        self._landing.flush()
        self._counts = stored_counts(self._connection, self._id)
        pages = changed_since(self._client, *self._place("issues"), self._items.fetched_at, state="all")
        with _passing_over(*_ABSENT * (len(self._switched_off) == len(_SWITCHES))):
            self._read("issues", self._items.thread, pages)
        listed = {number for number, counts in self._counts.items() if counts.is_listed}
        # GitHub may count threads that it does not show. Those are looked for once.
        if (missing := total - len(listed)) > self._cursors.get("hidden", 0):
            for number in unlisted_numbers(self._client, self._name, listed, missing):
                with _passing_over(*_ABSENT):
                    self._take(self._items.thread, [self._client.get(f"{self._base}/issues/{number}").body])
                    self._land()
                    missing -= 1
            self._cursors["hidden"] = missing

    def _take(self, parse: Callable[[Json], Item], page: list[Json]) -> None:
        listed = [(parse(found), found) for found in page]
        details = fetch_details(self._asker, self._items, _questions(listed, self._name))
        for row, raw in listed:
            if row.kind == "thread":
                self._complete_thread(
                    raw["number"], raw.get("comments", 0), details.conversations.get(row.thing_key, 0)
                )
                facts = ThreadFacts.of(row, raw, details.code.get(row.thing_key, {}))
                self._landing.add("landing_github_threads", [facts])
            elif row.kind == "review_comment":
                reply = InlineComment(row.thing_key, raw.get("in_reply_to_id"))
                self._landing.add("landing_github_inline_comments", [reply])
        rows = [row for row, _ in listed] + details.items
        self._landing.add("landing_github_items", rows)
        self._fetched.update(row.kind for row in rows)

    def _complete_thread(self, number: int, comments: int, conversations: int) -> None:
        """Fetches the thread's own lists where GitHub counts more than is stored, or where a count proves nothing."""
        stored = self._counts.get(number, ThreadCounts())
        # Since an earlier sync, one comment may have been deleted and another added. And replies are not counted.
        doubts_comments = "issues/comments" in self._unread and self._before.synced_at is not None
        for kind, parse, is_short in (
            ("issues", self._items.comment, comments > (0 if doubts_comments else stored.comments)),
            (
                "pulls",
                self._items.review_comment,
                conversations > (0 if "pulls/comments" in self._unread else stored.conversations),
            ),
        ):
            if is_short:
                self._take(parse, self._comments_on(kind, number))
        self._counts[number] = stored._replace(is_listed=True)

    def _comments_on(self, kind: str, number: int) -> list[Json]:
        """Empty if the thread has been deleted since it was listed."""
        thread = f"{self._base}/{kind}/{number}"
        with _passing_over(*_ABSENT):
            return whole_list(self._client, f"{thread}/comments")
        with _passing_over(*_ABSENT):
            self._client.get(thread)
            raise Unavailable(f"GitHub does not list the comments on #{number}")
        return []

    def _land(self, **facts: object) -> None:
        """Comes after the items are added, so that a stored cursor never points past items that are not stored."""
        now = structs.replace(self._before, cursors=json.dumps(self._cursors), landed_at=datetime.now(UTC), **facts)
        self._landing.add("landing_github_syncs", [now])
        self._landing.checkpoint()
        self._on_page(self._fetched)


@dataclass
class _ListFailed(Exception):
    is_lasting: bool


@contextmanager
def _passing_over(*statuses: int) -> Iterator[None]:
    try:
        yield
    except Unavailable as fault:
        if fault.status not in statuses:
            raise


def _questions(listed: list[tuple[Item, Json]], repository: str) -> list[DetailQuestion]:
    threads = [DetailQuestion.of_thread(row, repository) for row, _ in listed if row.kind == "thread"]
    return threads + [DetailQuestion.of_reactions(row, raw["node_id"]) for row, raw in listed if _has_reactions(raw)]


def _has_reactions(found: Json) -> bool:
    return bool((found.get("reactions") or {}).get("total_count"))
