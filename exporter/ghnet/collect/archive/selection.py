"""Picking a scope's events out of a file."""

from ghnet.collect.archive.scopes import Scope, Sighting
from ghnet.collect.archive.shapes import Batch, Envelope, Event, open_envelopes, repository_of
from ghnet.collect.archive.term_index import TermIndex

_MAX_NEAR_NAMES = 1000
_MAX_PENDING = 200_000


class Selection:
    def __init__(self, scope: Scope, unseen: frozenset[str]) -> None:
        self._scope = scope
        self._halves = {half for name in unseen for half in name.split("/")}
        self._other_ids: set[int] = set()
        self._other_names: set[str] = set()
        self.index = TermIndex()
        self.sightings: set[Sighting] = set()
        self.names_kept: set[str] = set()
        self.near_names: set[str] = set()
        """Names that share their owner or their last part with an asked name not yet seen."""

    def pick(self, batch: Batch) -> list[Event]:
        if len(self._other_names) + len(self._other_ids) > _MAX_PENDING:
            self.settle()
        if not batch.envelopes:
            return [event for event in batch.events if self._judge(*repository_of(event))]
        ids = [envelope.repo.id for envelope in batch.envelopes]
        joined = "\n".join([envelope.repo.name for envelope in batch.envelopes]).lower()
        names = joined.split("\n")
        if len(names) == len(ids) == joined.count("/") and "" not in names and "/" not in names:
            return self._open(batch, self._pick_plain(batch.envelopes, ids, names))
        return [event for event in self._open(batch, batch.envelopes) if self._judge(*repository_of(event))]

    def settle(self) -> None:
        """Move what was passed over into the index and the near names."""
        self.index.add(self._other_ids, self._other_names)
        if self._halves and len(self.near_names) < _MAX_NEAR_NAMES:
            is_apart = self._halves.isdisjoint
            self.near_names.update([name for name in self._other_names if not is_apart(name.split("/"))])
        self._other_ids.clear()
        self._other_names.clear()

    def _pick_plain(self, envelopes: list[Envelope], ids: list[int], names: list[str]) -> list[Envelope]:
        """`_judge` in bulk, for envelopes that each give an id and a full name."""
        wanted_ids, wanted_names = self._scope.ids, self._scope.names
        picked = [at for at in range(len(ids)) if ids[at] in wanted_ids or names[at] in wanted_names]
        for at in reversed(picked):
            self.names_kept.add(names[at])
            self.sightings.add((ids.pop(at), names.pop(at)))
        self._other_ids.update(ids)
        self._other_names.update(names)
        return [envelopes[at] for at in picked]

    def _judge(self, identifier: int | None, *given: str | None) -> bool:
        ids, names = [] if identifier is None else [identifier], [name for name in given if name]
        if identifier not in self._scope.ids and self._scope.names.isdisjoint(names):
            self._other_ids.update(ids)
            self._other_names.update(names)
            return False
        self.names_kept.update(names)
        self.sightings.update((found, name) for found in ids for name in names)
        return True

    @staticmethod
    def _open(batch: Batch, envelopes: list[Envelope]) -> list[Event]:
        events, lost = open_envelopes(envelopes)
        batch.lost += lost
        return events
