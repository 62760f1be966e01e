"""The receipts in the warehouse, and the landing of finished files in batches."""

import time
from pathlib import Path

from msgspec import structs

from ghnet.collect.archive.receipts import Failure, Receipt
from ghnet.collect.archive.scopes import Scope, stored_scopes
from ghnet.warehouse.base import Change, Connection

# Large batches are written fastest; the time bounds what an interruption costs.
_BATCH_BYTES = 256 << 20
_BATCH_SECONDS = 30
# Each file costs the warehouse a buffer, so small ones are joined.
_SMALL_BYTES = 2 << 20


class Ledger:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        rows = connection.query(f"select {', '.join(Receipt.__struct_fields__)} from landing_receipts")
        self.receipts = {row[0]: Receipt(*row) for row in rows}
        self.scopes = stored_scopes(connection.query("select scope_key, term, is_asked from landing_scopes"))
        self._stored_scopes = set(self.scopes)
        self._start_batch()

    def _start_batch(self) -> None:
        self._results: dict[int, Receipt | Failure] = {}
        self._replaced: list[int] = []
        self._spools: list[Path] = []
        self._bytes = 0
        self._due = time.monotonic() + _BATCH_SECONDS

    def land(self, receipt: Receipt, scope: Scope | None, spool: Path) -> None:
        """Put a file's events in place of those it had."""
        if receipt.file_key in self.receipts:
            self._replaced.append(receipt.file_key)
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
        self._record(receipt, scope)

    def widen(self, receipt: Receipt, scope: Scope) -> None:
        """Record that a file's landed events are also all that it has for a wider scope."""
        self._record(structs.replace(receipt, scope_key=scope.key), scope)

    def fail(self, failure: Failure) -> None:
        self._results[failure.file_key] = failure

    def _record(self, receipt: Receipt, scope: Scope | None) -> None:
        self.receipts[receipt.file_key] = self._results[receipt.file_key] = receipt
        if scope:
            self.scopes[scope.key] = scope
        if self._bytes > _BATCH_BYTES or time.monotonic() > self._due:
            self.commit()

    def commit(self) -> None:
        results, replaced, spools = self._results, self._replaced, self._spools
        if not results:
            return
        self._start_batch()
        receipts = [result for result in results.values() if isinstance(result, Receipt)]
        failures = [result for result in results.values() if isinstance(result, Failure)]
        used = {receipt.scope_key for receipt in self.receipts.values()} & self.scopes.keys()
        terms = [row for key in used - self._stored_scopes for row in self.scopes[key].rows()]
        self._connection.apply(
            [
                Change("landing_events", "file_key", replaced, files=spools),
                Change("landing_scopes", "scope_key", sorted(self._stored_scopes - used), terms),
                Change("landing_receipts", "file_key", [receipt.file_key for receipt in receipts], receipts),
                Change("landing_failures", "file_key", list(results), failures),
            ]
        )
        self._stored_scopes = used
        for spool in spools:
            spool.unlink()
