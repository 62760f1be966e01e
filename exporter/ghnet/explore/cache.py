"""The explorer's access to the warehouse, with a cache that is emptied whenever the warehouse changes."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from ghnet.compute.affiliations import Affiliations
from ghnet.compute.communities import RelationGraph, partition
from ghnet.compute.influence import scores
from ghnet.compute.selecting import NothingThere, select
from ghnet.errors import GhnetError
from ghnet.explore.names import Names
from ghnet.graph_scope import Basis, GraphScope, GraphSelection
from ghnet.queries import read_query
from ghnet.warehouse.base import Row, Warehouse
from ghnet.warehouse.build import stale_parts
from ghnet.warehouse.parts import GRAPH, nodes_of

T = TypeVar("T")

_REMEMBERED = 40
NOTHING_LOADED = (
    "There is nothing in this workspace yet. Run `ghnet run owner/name --from 2024-01 --to 2024-01` or "
    "`ghnet crawl USER`, or try `ghnet demo`. Then run `ghnet build` and reload this page."
)


class EmptyWorkspace(GhnetError):
    """The message names the command to run."""


@dataclass(frozen=True)
class WorkspaceCondition:
    bases: tuple[Basis, ...]
    is_simulated: bool
    is_stale: bool


@dataclass(frozen=True)
class NodeMeasures:
    """Each person's PageRank and community, as `ghnet influence` and `ghnet communities` give them."""

    pagerank: Mapping[str, float]
    community: Mapping[str, int]


class WarehouseCache:
    """Never writes, and holds the warehouse only while it reads."""

    def __init__(self, warehouse: Warehouse) -> None:
        self.warehouse = warehouse
        self._stamp: object = None
        self._memory: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()
        self._making: defaultdict[Hashable, threading.Lock] = defaultdict(threading.Lock)

    def rows(self, query: str, **parameters: object) -> list[Row]:
        with self.warehouse.reading_briefly() as connection:
            return list(connection.query(read_query(__package__, query), **parameters))

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            if (stamp := self.warehouse.stamp()) != self._stamp:
                self._stamp, self._memory, self._making = stamp, OrderedDict(), defaultdict(threading.Lock)
            memory, making = self._memory, self._making[key]
        with making:
            found: T = memory.get(key) or make()
        with self._lock:
            memory[key] = found
            memory.move_to_end(key)
            if len(memory) > _REMEMBERED:
                memory.popitem(last=False)
        return found

    def condition(self) -> WorkspaceCondition:
        if not self.warehouse.exists():
            raise EmptyWorkspace(NOTHING_LOADED)
        return self.cached("condition", self._read_condition)

    def _read_condition(self) -> WorkspaceCondition:
        with self.warehouse.reading_briefly() as connection:
            if not nodes_of(GRAPH) <= connection.tables():
                raise EmptyWorkspace("The marts are not built yet. Run `ghnet build` and reload this page.")
            is_stale = bool(stale_parts(self.warehouse, connection, [GRAPH]))
            bases = select(connection, GraphScope()).bases
            if not bases and not list(connection.query("select 1 from people limit 1")):
                raise EmptyWorkspace(NOTHING_LOADED)
            return WorkspaceCondition(bases, "simulated" in connection.state(), is_stale)

    def names(self, kind: str) -> Names:
        return self.cached(("names", kind), lambda: Names(self.rows("names", kind=kind)))

    def measures(self, basis: Basis | None, repository_key: str | None = None) -> NodeMeasures:
        """In one repository, or in the whole graph."""
        keys = (repository_key,) if repository_key else ()
        selection = GraphSelection(GraphScope(), keys, "", (basis,) if basis else ())
        return self.cached(("standing", basis, keys), lambda: self._work_out(selection))

    def _work_out(self, selection: GraphSelection) -> NodeMeasures:
        affiliations = ties = None
        with self.warehouse.reading_briefly() as connection:
            with suppress(NothingThere):
                affiliations = Affiliations.read(connection, selection)
            with suppress(NothingThere):
                ties = RelationGraph.read(connection, selection)
        return NodeMeasures(
            {score.person_key: score.pagerank for score in scores(affiliations)} if affiliations else {},
            {member.person_key: member.community for member in partition(ties)[0]} if ties else {},
        )
