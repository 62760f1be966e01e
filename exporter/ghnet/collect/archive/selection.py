"""Picking a scope's events out of a file."""

from ghnet.collect.archive.scopes import Scope, Sighting
from ghnet.collect.archive.shapes import Event, repository_of
from ghnet.collect.archive.term_index import TermIndex

_MAX_NEAR_NAMES = 1000


class Selection:
    def __init__(self, scope: Scope, unseen: frozenset[str]) -> None:
        self._scope = scope
        self._halves = {half for name in unseen for half in name.split("/")}
        self.index = TermIndex()
        self.sightings: set[Sighting] = set()
        self.names_kept: set[str] = set()
        self.near_names: set[str] = set()
        """Names that share their owner or their last part with an asked name not yet seen."""

    def pick(self, events: list[Event]) -> list[Event]:
        ids, names = self._scope.ids, self._scope.names
        picked = []
        seen_ids: set[int | None] = set()
        seen_names: set[str] = set()
        for event in events:
            identifier, name = event.repo.id, event.repo.name
            if identifier is not None and name and event.payload.repo is None and "/" in name:
                name, second = name.lower(), None
            else:
                identifier, name, second = repository_of(event)
                if second:
                    seen_names.add(second)
            seen_ids.add(identifier)
            if name:
                seen_names.add(name)
            if identifier in ids or name in names or second in names:
                picked.append(event)
                self._note(*repository_of(event))
        self.index.add(seen_ids, seen_names)
        if self._halves and len(self.near_names) < _MAX_NEAR_NAMES:
            apart = self._halves.isdisjoint
            self.near_names.update([name for name in seen_names if not apart(name.split("/"))])
        return picked

    def _note(self, identifier: int | None, *names: str | None) -> None:
        for name in filter(None, names):
            self.names_kept.add(name)
            if identifier is not None:
                self.sightings.add((identifier, name))
