"""The explorer's access to one finished build, and what it has worked out from it."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from ghnet.compute.affiliations import Affiliations
from ghnet.compute.communities import RelationGraph, partition
from ghnet.compute.influence import scores
from ghnet.compute.selecting import NothingThere
from ghnet.explore.names import Names
from ghnet.inputs.attributes import AttributeSheet
from ghnet.inputs.graph_scope import Basis, GraphScope, GraphSelection
from ghnet.warehouse.base import Row, Warehouse
from ghnet.warehouse.queries import read_query

T = TypeVar("T")

_REMEMBERED = 60


class WarehouseCache:
    """Never writes."""

    def __init__(
        self,
        warehouse: Warehouse,
        edition: str,
        bases: tuple[Basis, ...],
        is_simulated: bool,
        attributes: AttributeSheet | None = None,
    ) -> None:
        self.attributes = attributes
        self.warehouse, self.edition, self.bases, self.is_simulated = warehouse, edition, bases, is_simulated
        self._memory: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()
        self._making: defaultdict[Hashable, threading.Lock] = defaultdict(threading.Lock)

    def rows(self, query: str, **parameters: object) -> list[Row]:
        with self.warehouse.reading_briefly() as connection:
            return list(connection.query(read_query(__package__, query), **parameters))

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            making = self._making[key]
        with making:
            with self._lock:
                is_known, found = key in self._memory, self._memory.get(key)
            made: T = found if is_known else make()  # type: ignore[assignment]
            with self._lock:
                self._memory[key] = made
                self._memory.move_to_end(key)
                if len(self._memory) > _REMEMBERED:
                    self._memory.popitem(last=False)
        return made

    def names(self, kind: str) -> Names:
        def read() -> Names:
            rows = self.rows("names", kind=kind)
            if kind == "person":
                pagerank = self.pagerank(next(iter(self.bases), None))
                rows.sort(key=lambda row: (bool(row[2]), -pagerank.get(row[0], 0)))
            return Names(rows)

        return self.cached(("names", kind), read)

    def pagerank(self, basis: Basis | None, repository_key: str | None = None) -> Mapping[str, float]:
        """As `ghnet influence` gives it, in one repository or in the whole graph."""
        keys = (repository_key,) if repository_key else ()

        def work_out() -> dict[str, float]:
            selection = GraphSelection(GraphScope(), keys, "", (basis,) if basis else ())
            with suppress(NothingThere):
                with self.warehouse.reading_briefly() as connection:
                    affiliations = Affiliations.read(connection, selection)
                return {score.person_key: score.pagerank for score in scores(affiliations)}
            return {}

        return self.cached(("pagerank", basis, keys), work_out)

    def communities(self) -> Mapping[str, int]:
        """As `ghnet communities` gives them for the whole workspace, so that every view has the same."""

        def work_out() -> dict[str, int]:
            with suppress(NothingThere):
                with self.warehouse.reading_briefly() as connection:
                    ties = RelationGraph.read(connection, GraphSelection(GraphScope(), (), "", self.bases))
                return {member.person_key: member.community for member in partition(ties)[0]}
            return {}

        return self.cached("communities", work_out)
