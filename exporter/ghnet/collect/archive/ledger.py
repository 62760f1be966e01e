"""The receipts in the warehouse, and the landing of finished files in batches."""

import time
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec import structs

from ghnet.collect.archive.receipts import Failure, FileHour, Receipt
from ghnet.collect.archive.scopes import LoadScope, stored_scopes
from ghnet.collect.archive.sources import Source
from ghnet.queries import read_query
from ghnet.warehouse.base import Change, Connection, Result, Statement

# Large batches are written fastest; the time bounds what an interruption costs.
_BATCH_BYTES = 256 << 20
_BATCH_SECONDS = 30
# Each file costs the warehouse a buffer, so small ones are joined.
_SMALL_BYTES = 2 << 20


@dataclass(frozen=True)
class Arrival:
    """A file that was read to its end."""

    receipt: Receipt
    scope: LoadScope | None
    spool: Path
    hours: Sequence[FileHour]


class Ledger:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.receipts = self._stored_receipts()
        self.failures = {row[0]: Failure(*row) for row in self._select(Failure, "landing_failures")}
        self.scopes = stored_scopes(connection.query("select scope_key, term, is_asked from landing_scopes"))
        self._stored_scopes = set(self.scopes)
        self._start_batch()

    def _select(self, shape: type[Receipt | Failure], table: str) -> Result:
        return self._connection.query(f"select {', '.join(shape.__struct_fields__)} from {table}")

    def _stored_receipts(self) -> dict[int, Receipt]:
        """With times in UTC, as a new receipt has them."""
        rows = self._select(Receipt, "landing_receipts")
        return {row[0]: Receipt(*(_in_utc(value) for value in row)) for row in rows}

    def _start_batch(self) -> None:
        self._changed_receipts: set[int] = set()
        self._changed_failures: set[int] = set()
        self._landed: set[int] = set()
        self._emptied: list[int] = []
        self._hours: list[FileHour] = []
        self._spools: list[Path] = []
        self._bytes = 0
        self._due = time.monotonic() + _BATCH_SECONDS

    def land(self, arrival: Arrival, replaced: Iterable[int] = (), trimmed: Sequence[int] = ()) -> None:
        """Put a file's events in place of those it had, those of `replaced`, and part of those of `trimmed`."""
        receipt, spool = arrival.receipt, arrival.spool
        self.drop(key for key in {receipt.file_key, *replaced} if key in self.receipts)
        size = spool.stat().st_size
        self._bytes += size
        if size < _SMALL_BYTES and self._spools:
            with self._spools[-1].open("ab") as joined:
                joined.write(spool.read_bytes())
            spool.unlink()
        elif size:
            self._spools.append(spool)
        else:
            spool.unlink()
        self._hours += arrival.hours
        self._landed.add(receipt.file_key)
        self.clear_failures([receipt.source.place_key])
        self._record(receipt, arrival.scope)
        if trimmed:
            self._trim(trimmed, receipt)
        self._commit_if_due()

    def holds_any(self, receipt: Receipt, repositories: Set[int | str]) -> bool:
        """Whether a file that was loaded earlier has events of any of these ids or lower-case names."""
        sql = "select distinct repo.id, lower(repo.name) from landing_events where file_key = {{ key }}"
        return any(not repositories.isdisjoint(row) for row in list(self._connection.query(sql, key=receipt.file_key)))

    def _trim(self, keys: Sequence[int], newer: Receipt) -> None:
        parameters: dict[str, int | list[int]] = {
            "old_keys": list(keys),
            "new_key": newer.file_key,
            "is_hour": newer.named_hour is not None,
            "first_second": int(newer.first_event_at.timestamp()),
            "last_second": int(newer.last_event_at.timestamp()),
        }
        self.commit([Statement(read_query(__package__, name), parameters) for name in ("trim_events", "trim_receipts")])
        self.receipts.update(self._stored_receipts())
        # A receipt without events still says that its time was searched, unless the newer one says so too.
        for old in [self.receipts[key] for key in keys]:
            is_within = newer.first_event_at <= old.first_event_at and old.last_event_at <= newer.last_event_at
            if not old.events_kept and (newer.named_hour or is_within):
                self.drop([old.file_key])

    def drop(self, keys: Iterable[int]) -> None:
        """Remove files' receipts and events."""
        dropped = list(keys)
        # A batch removes before it adds.
        if not self._landed.isdisjoint(dropped):
            self.commit()
        for key in dropped:
            del self.receipts[key]
        self._emptied += dropped
        self._changed_receipts.update(dropped)

    def widen(self, receipt: Receipt, scope: LoadScope) -> None:
        """Record that a file's landed events are also all that it has for a wider scope."""
        self._record(structs.replace(receipt, scope_key=scope.key), scope)
        self._commit_if_due()

    def relocate(self, receipt: Receipt, source: Source) -> None:
        """Record where a file's content now is."""
        self.clear_failures([source.place_key])
        self._record(structs.replace(receipt, location=source.location, file_name=source.name, stamp=source.stamp()))

    def fail(self, failure: Failure) -> None:
        self.failures[failure.file_key] = failure
        self._changed_failures.add(failure.file_key)

    def clear_failures(self, place_keys: Iterable[int]) -> None:
        self._changed_failures.update(key for key in place_keys if self.failures.pop(key, None))

    def _record(self, receipt: Receipt, scope: LoadScope | None = None) -> None:
        self.receipts[receipt.file_key] = receipt
        self._changed_receipts.add(receipt.file_key)
        if scope:
            self.scopes[scope.key] = scope

    def _commit_if_due(self) -> None:
        if self._bytes > _BATCH_BYTES or time.monotonic() > self._due:
            self.commit()

    def commit(self, then: Sequence[Statement] = ()) -> None:
        if not (self._changed_receipts or self._changed_failures):
            return
        receipts = [self.receipts[key] for key in self._changed_receipts & self.receipts.keys()]
        failures = [self.failures[key] for key in self._changed_failures & self.failures.keys()]
        used = {receipt.scope_key for receipt in self.receipts.values()} & self.scopes.keys()
        terms = [row for key in used - self._stored_scopes for row in self.scopes[key].rows()]
        spools = self._spools
        changes = [
            Change("landing_events", "file_key", self._emptied, files=spools),
            Change("landing_file_hours", "file_key", self._emptied, self._hours),
            Change("landing_scopes", "scope_key", sorted(self._stored_scopes - used), terms),
            Change("landing_receipts", "file_key", sorted(self._changed_receipts), receipts),
            Change("landing_failures", "file_key", sorted(self._changed_failures), failures),
        ]
        self._start_batch()
        self._connection.apply(changes, then)
        self._stored_scopes = used
        for spool in spools:
            spool.unlink()


def _in_utc(value: Any) -> Any:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
