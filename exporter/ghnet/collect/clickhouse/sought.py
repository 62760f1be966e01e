"""The repositories to look for, each with all the names that it is known to have had."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ghnet.queries import read_query
from ghnet.warehouse.base import Connection


@dataclass(frozen=True)
class Sought:
    name: str
    """The latest that is known, in lower case. Its events are filed under this."""
    names: frozenset[str]
    is_current: bool
    """GitHub's API has said that the repository goes by `name`."""


def sought_repositories(
    connection: Connection, asked: Sequence[str], former_names: Mapping[str, Sequence[str]]
) -> list[Sought]:
    """Names come from the user, from lookups, and from the marts as they were last built."""
    current: dict[str, str] = dict(connection.query(read_query(__package__, "current_names")).rows)
    given = {former: name for name, formers in former_names.items() for former in formers}
    starts = {name: current.get(given.get(name, name), given.get(name, name)) for name in asked}
    known: dict[str, list[tuple[str, bool]]] = {}
    if "repository_names" in connection.tables():
        rows = connection.query(read_query(__package__, "other_names"), names=sorted({*starts.values()}))
        for start, name, is_latest in rows:
            known.setdefault(start, []).append((name, is_latest))
    found: dict[str, set[str]] = {}
    for name, start in starts.items():
        others = known.get(start, [])
        latest = start if start in current.values() else next((n for n, is_latest in others if is_latest), start)
        names = found.setdefault(latest, set())
        names.update([name, given.get(name, name), start, *(other for other, _ in others)])
        names.update([former for other in names for former in former_names.get(other, ())])
    return [Sought(name, frozenset(names), name in current.values()) for name, names in sorted(found.items())]
