"""Which finished build the page shows, and moving to the next one as a whole."""

import secrets
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from ghnet.compute.selecting import select
from ghnet.errors import Busy, GhnetError
from ghnet.explore.cache import WarehouseCache
from ghnet.inputs.attributes import AttributeSheet
from ghnet.inputs.graph_scope import GraphScope
from ghnet.warehouse import build
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.dbt_manifest import last_dbt_manifest
from ghnet.warehouse.parts import GRAPH
from ghnet.warehouse.snapshot import DuckDBSnapshot, snapshot_of

_WITH_PEOPLE = {"archive_extract", "landing_events", "landing_clickhouse_events", "landing_history_commits"}
_WITH_PEOPLE |= {f"landing_github_{name}" for name in ("items", "threads", "visits", "commit_counts")}


class EmptyWorkspace(GhnetError):
    """The message names the commands to run."""


@dataclass(frozen=True)
class WorkspaceState:
    edition: str
    """It changes whenever the page would show something else."""
    is_busy: bool = False
    is_stale: bool = False


class Editions:
    """An edition is a copy of the warehouse as a build left it. Where no copy can be made, it is the warehouse."""

    def __init__(self, warehouse: Warehouse, attributes: AttributeSheet | None = None) -> None:
        self._attributes = attributes
        self._warehouse, self._looking = warehouse, threading.Lock()
        self._cache: WarehouseCache | None = None
        self._readers, self._counting = Counter[WarehouseCache](), threading.Lock()
        self._stamp: object = None
        self._facts: dict[str, str] = {}
        self._is_busy = self._is_stale = self.is_closed = False
        self._lack = self._nothing_loaded()

    @contextmanager
    def current(self) -> Iterator[WarehouseCache]:
        """An edition that is replaced meanwhile lasts until its last reader is done."""
        if not self._cache:
            self.look()
        with self._counting:
            if not (cache := self._cache):
                raise EmptyWorkspace(self._lack)
            self._readers[cache] += 1
        try:
            yield cache
        finally:
            with self._counting:
                self._readers -= Counter([cache])
                if cache is not self._cache and cache not in self._readers:
                    _delete_copy(cache)

    @property
    def latest(self) -> WarehouseCache | None:
        return self._cache

    @property
    def state(self) -> WorkspaceState:
        return WorkspaceState(self._cache.edition if self._cache else self._lack, self._is_busy, self._is_stale)

    def look(self) -> WorkspaceState:
        """Takes up a newer build, if one has finished. Meanwhile, other requests go on with the one before."""
        if self._looking.acquire(blocking=not self._cache):
            try:
                self._is_busy = self._warehouse.workspace.is_held()
                if self._warehouse.exists() and (stamp := self._warehouse.stamp()) != self._stamp:
                    with self._warehouse.reading_briefly() as connection:
                        self._take_up(connection)
                    self._stamp = stamp
            except Busy:
                self._is_busy = True
            finally:
                if self._is_busy and not self._cache:
                    self._lack, self._stamp = (
                        f"A command is writing to {self._warehouse}. This page waits for it.",
                        None,
                    )
                self._looking.release()
        return self.state

    def close(self) -> None:
        self.is_closed = True
        with self._counting:
            for cache in filter(None, {self._cache, *self._readers}):
                _delete_copy(cache)

    def _move_to(self, cache: WarehouseCache | None) -> None:
        with self._counting:
            earlier, self._cache = self._cache, cache
            if earlier and earlier not in self._readers:
                _delete_copy(earlier)

    def _take_up(self, connection: Connection) -> None:
        facts, is_stale = connection.state(), build.is_stale(self._warehouse, connection, [GRAPH])
        is_in_place = self._cache is not None and self._cache.warehouse is self._warehouse
        if self._cache and (is_stale or (is_in_place and facts == self._facts)):
            self._is_stale = is_stale
            return
        if not last_dbt_manifest(connection.dialect).graph.nodes_for([GRAPH]) <= connection.tables():
            unbuilt = f"The marts of {self._warehouse} are not built yet. Run `ghnet build`, and this page follows."
            self._lack = unbuilt if has_anything_to_show(connection) else self._nothing_loaded()
            return
        bases = select(connection, GraphScope()).bases
        if not bases and not list(connection.query("select 1 from people limit 1")):
            self._lack = self._nothing_loaded()
            self._move_to(None)
            return
        copy = snapshot_of(self._warehouse) or self._warehouse
        self._move_to(WarehouseCache(copy, secrets.token_hex(8), bases, "simulated" in facts, self._attributes))
        self._facts, self._is_stale = facts, is_stale

    def _nothing_loaded(self) -> str:
        return (
            f"There is nothing in {self._warehouse} yet. Run "
            "`ghnet run pallets/flask --source clickhouse --from 2023-02 --to 2024-05` or `ghnet crawl USER`, then "
            "`ghnet build`, and this page follows. The demo has a workspace of its own: stop this command, and run "
            "`ghnet demo` and `ghnet -w ghnet-demo/workspace explore`."
        )


def has_anything_to_show(connection: Connection) -> bool:
    """Once it is built. A command that failed may have left only empty tables."""
    tables = sorted(connection.tables() & _WITH_PEOPLE)
    return any(list(connection.query(f"select 1 as found from {table} limit 1")) for table in tables)


def _delete_copy(cache: WarehouseCache) -> None:
    """Waiting for the garbage collector would leave a copy for each build, as a cache is part of cycles."""
    if isinstance(cache.warehouse, DuckDBSnapshot):
        # DuckDB complains if a request is still reading. The copy is deleted all the same.
        with suppress(GhnetError):
            cache.warehouse.close()
