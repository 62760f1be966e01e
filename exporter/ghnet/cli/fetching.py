"""Wiring the API's collectors to a workspace, and reporting on them."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ghnet.cli.api_line import line
from ghnet.cli.marts import fresh_marts
from ghnet.cli.output import counted, listed, say, warn
from ghnet.collect.github import enrich
from ghnet.collect.github.client import Client, Unavailable
from ghnet.collect.github.sync import Synced, Wanted, as_lookup, find_repository, sync
from ghnet.collect.landing import Landing
from ghnet.errors import GhnetError
from ghnet.queries import read_query
from ghnet.settings import add_repositories
from ghnet.warehouse.base import Warehouse

_NOUNS = {
    "thread": "thread",
    "comment": "comment",
    "review_comment": "inline comment",
    "review": "review",
    "commit_comment": "commit comment",
    "reaction": "reaction",
    "fork": "fork",
}
_OUTCOMES = {"found": "found", "no_account": "with no linked account", "gone": "gone", "try_again": "to try again"}


def new_client(budget: int | None = None) -> Client:
    return Client(line.wait, budget)


def wanted_by_name(warehouse: Warehouse, names: Sequence[str]) -> list[Wanted]:
    """With no names: what was synced before, else the study's repositories."""
    if not names and warehouse.exists():
        with warehouse.reading() as connection:
            if "landing_github_syncs" in connection.tables():
                rows = connection.query(read_query("ghnet.collect.github", "synced"))
                if before := [Wanted(name.lower(), identifier) for name, identifier in rows]:
                    return before
    if not (names := names or warehouse.workspace.settings().repositories):
        raise GhnetError("Name the repositories to sync, as in: ghnet sync owner/name")
    return [Wanted(name) for name in names]


def identify(client: Client, warehouse: Warehouse, wanted: Sequence[Wanted]) -> list[int]:
    """The ids under these names today. With them a load finds a repository under the names that it had before."""
    lookups = []
    with warehouse.workspace.writing(), warehouse.writing() as connection, Landing(connection) as landing, line.shown():
        warehouse.refuse_simulated(connection)
        for repository in wanted:
            line.show(f"Looking up {repository.name}")
            # The archive may well have what GitHub no longer does.
            with suppress(Unavailable):
                lookups.append(as_lookup(repository, find_repository(client, repository)))
        landing.add("landing_github_lookups", lookups)
    return [lookup.github_id for lookup in lookups if lookup.github_id is not None]


def sync_repositories(
    client: Client, warehouse: Warehouse, wanted: Sequence[Wanted], reload: bool = False
) -> list[Wanted]:
    """Returns those that failed, after naming each with its cause."""
    failed = []
    with warehouse.workspace.writing(), warehouse.writing() as connection, line.shown():
        warehouse.refuse_simulated(connection)
        for repository in wanted:
            before = client.calls

            def show(fetched: Counter[str], name: str = repository.name) -> None:
                line.show(f"{name}: {_tally(fetched) or 'nothing'} so far")

            try:
                show(Counter())
                done = sync(client, connection, repository, reload, show)
            except Unavailable as fault:
                say(f"{repository.name} was not synced: {fault}.")
                failed.append(repository)
            else:
                add_repositories(warehouse.workspace.settings_file, [repository.name] * ("/" in repository.name))
                _report_sync(repository, done, client.calls - before)
    return failed


def refuse_failed(failed: Sequence[Wanted]) -> None:
    if failed:
        raise GhnetError(
            f"{counted(len(failed), 'repository')} could not be synced: {listed([w.name for w in failed])}."
        )


def _report_sync(wanted: Wanted, done: Synced, calls: int) -> None:
    name = wanted.name if done.name.lower() == wanted.name else f"{wanted.name}, now {done.name},"
    if done.fetched:
        say(f"Synced {name} in {counted(calls, 'call')}: {_tally(done.fetched)}.")
    elif done.was_synced_before:
        say(f"{name} has not changed ({counted(calls, 'call')}).")
    elif done.was_begun_before:
        say(f"Finished the sync of {name} in {counted(calls, 'call')}.")
    else:
        say(f"{name} is empty: it has no issues, pull requests, comments or forks.")


def _tally(fetched: Counter[str]) -> str:
    return ", ".join(counted(fetched[kind], noun) for kind, noun in _NOUNS.items() if fetched[kind])


def drain_queue(client: Client | None, warehouse: Warehouse, repository_keys: Sequence[str]) -> int:
    """Without a client, only says what it would take. Returns the number of lookups to try again."""
    with fresh_marts(warehouse) as connection:
        warehouse.refuse_simulated(connection)
        queue = enrich.queued(connection, repository_keys)
    if not queue:
        say("There is nothing to look up.")
        return 0
    kinds = Counter(wanted.kind for wanted in queue)
    things = ", ".join(counted(kinds[kind], kind) for kind in ("commit", "thread", "repository") if kinds[kind])
    waiting = counted(sum(wanted.acts_waiting for wanted in queue), "act")
    say(f"Looking up {things} takes {counted(enrich.calls_needed(queue), 'call')}, for {waiting} without an author.")
    if client is None:
        return 0
    with warehouse.workspace.writing(), warehouse.writing() as connection, line.shown():
        outcomes = enrich.enrich(
            client, connection, queue, lambda done: line.show(f"{done.total():,} of {len(queue):,}")
        )
    say(", ".join(f"{outcomes[name]:,} {words}" for name, words in _OUTCOMES.items() if outcomes[name]) + ".")
    return outcomes["try_again"]


def say_what_waits(warehouse: Warehouse, repository_keys: Sequence[str]) -> None:
    with fresh_marts(warehouse) as connection:
        waiting = sum(wanted.acts_waiting for wanted in enrich.queued(connection, repository_keys))
    if waiting:
        warn(
            f"{counted(waiting, 'act')} waiting for an author that only GitHub's API can name. "
            "Set GITHUB_TOKEN, then run `ghnet enrich` and export again."
        )
