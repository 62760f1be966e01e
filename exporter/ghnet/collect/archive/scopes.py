"""The set of repositories that a load looks for in a file."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

ALL = "all"

Sighting = tuple[int, str]
"""A repository id, and a lower-case name that it was seen under."""


@dataclass(frozen=True)
class LoadScope:
    asked: frozenset[str]
    """The names that the user gave, and the ids of a cohort, in digits."""
    ids: frozenset[int]
    """Every id that was seen under an asked name."""
    names: frozenset[str]
    """Every name of those ids, the asked ones included."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return self.names | {str(identifier) for identifier in self.ids}

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(repr((sorted(self.asked), sorted(self.terms))).encode()).hexdigest()[:16]

    def rows(self) -> list[dict[str, object]]:
        return [{"scope_key": self.key, "term": term, "is_asked": term in self.asked} for term in self.terms]


def stored_scopes(rows: Iterable[tuple[str, str, bool]]) -> dict[str, LoadScope]:
    terms: dict[str, dict[str, bool]] = defaultdict(dict)
    for key, term, is_asked in rows:
        terms[key][term] = is_asked
    return {
        key: LoadScope(
            asked=frozenset(term for term, is_asked in found.items() if is_asked),
            ids=frozenset(int(term) for term in found if term.isdigit()),
            names=frozenset(term for term in found if not term.isdigit()),
        )
        for key, found in terms.items()
    }


class Renames:
    """Remembers which ids and names were seen together, to find the other names of a repository that was asked for."""

    def __init__(self) -> None:
        self._sightings: set[Sighting] = set()
        self._scopes: dict[frozenset[str], LoadScope] = {}

    def learn(self, sightings: Iterable[Sighting]) -> None:
        if new := set(sightings) - self._sightings:
            self._sightings |= new
            self._scopes.clear()

    def scope(self, asked: frozenset[str]) -> LoadScope:
        if asked not in self._scopes:
            given = frozenset(term for term in asked if not term.isdigit())
            ids = frozenset(map(int, asked - given)) | {found for found, name in self._sightings if name in given}
            names = given | {name for identifier, name in self._sightings if identifier in ids}
            self._scopes[asked] = LoadScope(asked, ids, names)
        return self._scopes[asked]
