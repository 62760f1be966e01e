"""What igraph says of one wave's ties under one rule."""

import warnings
from collections.abc import Sequence
from itertools import count, repeat
from typing import NamedTuple

import igraph
import numpy as np

from ghnet.publish.network import Scores, Tie
from ghnet.seeded_igraph import seeded

_LEIDEN_PASSES = 2
_DIGITS = 9


class Structure(NamedTuple):
    transitivity: float | None
    centralisation: float | None
    centralisation_tied: float | None
    components: int
    components_tied: int
    modularity: float | None


class WaveGraph:
    """It holds only the nodes with a tie. The others who are `present` change no more than the denominators."""

    def __init__(
        self, ties: Sequence[Tie], present: int, is_directed: bool, is_weighted: bool, is_two_mode: bool
    ) -> None:
        sources, targets = [tie.source for tie in ties], [tie.target for tie in ties]
        places = dict(zip(dict.fromkeys(sources + targets), count()))
        ends = zip(map(places.get, sources), map(places.get, targets), strict=True)
        weights = [tie.weight for tie in ties] if is_weighted else [1] * len(ties)
        self.keys, self._present, self._is_two_mode = list(places), present, is_two_mode
        self._walked = self._graph = igraph.Graph(len(places), ends, is_directed)
        if is_directed:
            self._walked.es["weight"] = weights
            self._graph = self._walked.as_undirected(combine_edges="sum" if is_weighted else "max")
        self._weights = self._graph.es["weight"] if is_directed else weights
        self._degrees = self._graph.degree()
        self._components = self._graph.connected_components()
        with seeded(0):
            found = self._graph.community_leiden("modularity", self._weights, n_iterations=_LEIDEN_PASSES)
        self._communities: list[int] = found.membership

    def structure(self) -> Structure:
        graph, tied = self._graph, len(self.keys)
        return Structure(
            transitivity=None if self._is_two_mode else graph.transitivity_undirected("zero"),
            centralisation=self._centralisation(self._present),
            centralisation_tied=self._centralisation(tied),
            components=len(self._components) + self._present - tied,
            components_tied=len(self._components),
            modularity=round(graph.modularity(self._communities, self._weights), _DIGITS) if tied else None,
        )

    def _centralisation(self, nodes: int) -> float | None:
        if nodes < 3 or self._is_two_mode:
            return None
        shortfall: int = nodes * max(self._degrees, default=0) - 2 * self._graph.ecount()
        return shortfall / ((nodes - 1) * (nodes - 2))

    def scores(self, with_betweenness: bool) -> list[Scores]:
        """In the order of `keys`."""
        graph = self._graph
        return list(
            map(
                Scores,
                self._degrees,
                map(int, graph.strength(weights=self._weights)),
                _rounded(self._betweenness()) if with_betweenness else repeat(None),
                _rounded(self._eigenvector()),
                repeat(None) if self._is_two_mode else _rounded(graph.transitivity_local_undirected(mode="zero")),
                self._communities,
            )
        )

    def _betweenness(self) -> np.ndarray:
        pairs = (self._present - 1) * (self._present - 2) / (1 if self._walked.is_directed() else 2)
        return np.array(self._walked.betweenness()) / (pairs or 1)

    def _eigenvector(self) -> np.ndarray:
        """It is 0 outside the component with the largest eigenvalue. igraph would pick at random among equal ones."""
        values, largest = np.zeros(len(self.keys)), 0.0
        degrees, component_of = np.array(self._degrees), np.array(self._components.membership, dtype=int)
        # No eigenvalue is above a component's highest degree, so most components need no look.
        bounds = np.zeros(len(self._components))
        np.maximum.at(bounds, component_of, degrees)
        # Components that are one tie are many and alike, and have the eigenvalue 1.
        if bounds.max(initial=0) <= 1:
            return values + 1
        for component in np.argsort(-bounds, kind="stable"):
            if bounds[component] < max(largest, 2):
                break
            members = np.flatnonzero(component_of == component)
            part = self._graph if len(members) == len(values) else self._graph.induced_subgraph(members.tolist())
            with seeded(0), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
                vector, eigenvalue = part.eigenvector_centrality(return_eigenvalue=True)
            if (eigenvalue := round(eigenvalue, _DIGITS)) > largest:
                values[:], largest = 0, eigenvalue
            if eigenvalue == largest:
                values[members] = vector
        return values


def _rounded(values: Sequence[float] | np.ndarray) -> list[float]:
    rounded: list[float] = np.round(values, _DIGITS).tolist()
    return rounded
