"""Crawling from one person to their repositories, then to those repositories' people, and so on."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from typing import NamedTuple
from urllib.parse import quote

from ghnet.collect.github.client import Client, Unavailable
from ghnet.collect.github.crawl.rows import TABLES, Crawl, now
from ghnet.collect.github.crawl.visitor import INTEREST_LISTS, Subjects, Visitor
from ghnet.collect.landing import Landing
from ghnet.errors import GhnetError
from ghnet.logins import did_you_mean
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection


@dataclass(frozen=True)
class CrawlOptions:
    hops: int | None
    """None is 1, or as far as the unfinished crawl was to go."""
    bots: Collection[str] = ()
    """Lower-case logins that lead nowhere: one bot may have committed to a hundred thousand repositories."""
    with_interests: bool = True
    reload: bool = False


class Hop(NamedTuple):
    hop: int
    repositories: int
    repositories_waiting: int
    people: int
    people_waiting: int


def find_person(client: Client, connection: Connection, login: str) -> tuple[int, str]:
    try:
        found = client.get(f"/users/{quote(login)}").body
    except Unavailable as fault:
        if fault.status != 404:
            raise GhnetError(f"{login} cannot be crawled: {fault}.") from None
        known = [name for (name,) in connection.query(read_query(__package__, "logins"))]
        if "people" in connection.tables():
            known += [name for (name,) in connection.query("select login from people")]
        with suppress(Unavailable, KeyError, TypeError):
            known += [user["login"] for user in client.get("/search/users", q=f"{login} in:login").body["items"]]
        raise GhnetError(f"GitHub has no user {login}.{did_you_mean(login, known) or ' Check the spelling.'}") from None
    if found.get("type", "User") != "User":
        kind = "an organisation" if found["type"] == "Organization" else "a bot"
        raise GhnetError(f"{found['login']} is {kind}, and a crawl must start from a person. Name one of its people.")
    return found["id"], found["login"]


def crawl(
    client: Client, connection: Connection, seed: tuple[int, str], options: CrawlOptions, show: Callable[[str], None]
) -> tuple[list[Hop], Visitor]:
    """Resumes this person's crawl if it is unfinished. Otherwise everything is read again."""
    unfinished = {row[0]: row[2:] for row in connection.query(read_query("ghnet", "unfinished_crawls"))}
    started_at, hops = unfinished.get(seed[0], (now(), 1))
    started_at, hops = now() if options.reload else started_at.replace(tzinfo=UTC), options.hops or hops
    with Landing(connection) as landing:
        landing.add(TABLES[Crawl], [Crawl(*seed, hops, started_at)])
        people: list[Subjects] = [dict([seed])]
        repositories: list[Subjects] = [{}]
        visitor = Visitor(
            client, connection, landing, started_at, lambda text: show(f"Hop {len(repositories) - 1}. {text}")
        )
        visitor.visit("commits", people[0])
        while len(people) <= hops and people[-1]:
            repositories.append(_beyond(connection, "repositories_of", people[-1], repositories))
            visitor.visit("facts", repositories[-1])
            visitor.visit("contributors", repositories[-1])
            met = _beyond(connection, "people_of", repositories[-1], people)
            people.append({person: login for person, login in met.items() if login.lower() not in options.bots})
            visitor.visit("commits", people[-1])

        # Follows, stars and watches come last, so that a small budget is spent on the contributions.
        interests = INTEREST_LISTS if options.with_interests else ()
        for subjects in people:
            for list_name in interests:
                visitor.visit(list_name, subjects)

        frontier = [
            Hop(
                number,
                len(found),
                len(visitor.waiting(["facts", "contributors"], found)),
                len(met_there),
                len(visitor.waiting(["commits", *interests], met_there)),
            )
            for number, (found, met_there) in enumerate(zip(repositories, people, strict=True))
        ]
        is_finished = not any(step.repositories_waiting or step.people_waiting for step in frontier)
        landing.add(TABLES[Crawl], [Crawl(*seed, hops, started_at, is_finished)])
    return frontier, visitor


def _beyond(connection: Connection, query: str, subjects: Subjects, earlier: list[Subjects]) -> Subjects:
    if not subjects:
        return {}
    rows = connection.query(read_query(__package__, query), ids=list(subjects))
    return {subject: name for subject, name in rows if not any(subject in hop for hop in earlier)}
