"""Finding the repositories, language, basis and people that a user names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ghnet.errors import GhnetError
from ghnet.inputs.graph_scope import Basis, GraphScope, GraphSelection
from ghnet.inputs.names import did_you_mean
from ghnet.warehouse.base import Connection
from ghnet.warehouse.queries import read_query
from ghnet.warehouse.similar_names import suggest_repository


class NothingThere(GhnetError):
    """The scope names what the workspace lacks, or holds no graph."""


class Person(NamedTuple):
    key: str
    login: str
    is_bot: bool


def select(connection: Connection, scope: GraphScope) -> GraphSelection:
    if scope.has_period and scope.basis == Basis.COMMITS:
        raise GhnetError("A crawl's commit counts have no dates. Leave out --from and --to, or --basis.")
    keys = repository_keys(connection, scope.repositories)
    language = _language(connection, scope.language) if scope.language else ""
    selection = GraphSelection(scope, tuple(sorted({key for found in keys.values() for key in found})), language, ())
    rows = connection.query(read_query(__package__, "bases"), **selection.parameters())
    present = {(basis, key): people for basis, key, people in rows}
    allowed = [Basis.ACTIVITY] if scope.has_period else [scope.basis] if scope.basis else list(Basis)
    # A basis that lacks a repository which the other has would leave its people out without a word.
    wanted = [found for found in keys.values() if any(key in found for _, key in present)] or [[""]]
    whole = [basis for basis in allowed if all(any((basis, key) in present for key in found) for found in wanted)]
    if not keys:
        # A small crawl must not displace a large study, nor a few events a crawl.
        whole.sort(key=lambda basis: -present[basis, ""])
    return replace(selection, bases=tuple(whole))


def explain_no_contributions(connection: Connection, selection: GraphSelection) -> NothingThere:
    scope = selection.scope
    present = {basis for basis, *_ in connection.query(read_query(__package__, "bases"), **selection.parameters())}
    if len(present) > 1 and not selection.bases:
        return NothingThere(
            "Some of these repositories have only commits, from a crawl, and others only activity, from events. "
            "The two are never added. Name them apart, or `ghnet sync` those that were only crawled."
        )
    if present and not selection.bases:
        if Basis.COMMITS in present:
            return NothingThere(
                "Only a crawl's commit counts are here, and they have no dates. Leave out --from, --to and --basis, "
                "or get events with `ghnet sync` or `ghnet load`."
            )
        return NothingThere("No crawl has counted commits here. Run `ghnet crawl USER`, or leave out --basis.")
    if not present and scope.language and scope.repositories:
        return NothingThere(
            f"None of these is known to contain {selection.language}. `ghnet enrich --graph` fetches their languages."
        )
    if not present and str(scope) == "all":
        return NothingThere("Nobody here has contributed to anything. Run `ghnet crawl`, `sync` or `load` first.")
    return NothingThere(f"Nobody has contributions within: {scope}. `ghnet status` shows what is loaded.")


def find_person(connection: Connection, login: str) -> Person:
    """A former login also serves, and so does a key such as u123."""
    found = sorted({Person(*row) for row in connection.query(read_query(__package__, "named_people"), login=login)})
    if len(found) > 1:
        keys = " or ".join(person.key for person in found)
        raise NothingThere(f"{len(found)} accounts have gone by {login}. Name one by its key: {keys}.")
    if not found:
        known = connection.query("select login from people")
        hint = did_you_mean(login, (name for (name,) in known))
        raise NothingThere(f"Nobody here is called {login}.{hint} To add them, run `ghnet crawl {login}`.")
    return found[0]


def labels(connection: Connection, keys: Sequence[str]) -> dict[str, str]:
    return dict(connection.query(read_query(__package__, "labels"), keys=list(keys)).rows)


def repository_keys(connection: Connection, names: Sequence[str]) -> dict[str, list[str]]:
    """For each name, the loaded or crawled repositories that ever had it."""
    found = defaultdict[str, list[str]](list)
    for key, name in connection.query(read_query(__package__, "named_repositories"), terms=[*names], with_crawled=True):
        found[name].append(key)
    for name in names:
        if name not in found and ("/" not in name or ":" in name):
            raise NothingThere(f"No repository here has the key {name}.")
        if name not in found:
            hint = suggest_repository(connection, name, with_crawled=True)
            raise NothingThere(
                f"{name} is not in this workspace.{hint} To add it, run `ghnet sync {name}`, "
                f"`ghnet load --repo {name}` with files or a period, or `ghnet crawl` from one of its people."
            )
    return found


def _language(connection: Connection, typed: str) -> str:
    known: list[str] = sorted(
        name for (name,) in connection.query("select distinct language from repository_languages")
    )
    for language in known:
        if language.lower() == typed.lower():
            return language
    hint = did_you_mean(typed, known) or " `ghnet enrich --graph` fetches repositories' languages."
    raise NothingThere(f"No repository here is known to contain {typed}.{hint}")
