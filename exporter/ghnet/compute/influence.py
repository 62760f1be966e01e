"""Scores in the graph of acquaintances, worked out without listing its pairs.

In that graph, A points at B with the weight of B's contributions to the repositories that they share.
"""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import NamedTuple

import igraph
import numpy as np
from numpy.typing import NDArray

from ghnet.compute.affiliations import Affiliations, Integers, numbered_by_size
from ghnet.errors import GhnetError

DAMPING = 0.85
PAIRS_AT_MOST = 5_000_000
STEPS_AT_MOST = 20_000_000_000
"""Limits betweenness: people times pairs, summed over the components. This many take about a minute."""

Floats = NDArray[np.float64]


class Score(NamedTuple):
    person_key: str
    pagerank: float
    incoming: int
    outgoing: int
    betweenness: float | None
    component: int
    contributions: int
    repositories: int


def scores(found: Affiliations, with_betweenness: bool = False) -> Iterator[Score]:
    person, repository, count = found.person, found.repository, found.count
    outgoing = _sums(person, _sums(repository, count)[repository] - count)
    # Acquaintance is mutual, so a strong component is a component of the graph of people and repositories.
    component = numbered_by_size(found.graph.connected_components().membership[: len(found.people)])
    between: Iterable[float | None] = _rounded(_betweenness(found, component)) if with_betweenness else repeat(None)
    return map(
        Score,
        found.people,
        _rounded(_pagerank(found, outgoing)),
        _sums(person, count * (found.sizes[repository] - 1)).tolist(),
        outgoing.tolist(),
        between,
        component.tolist(),
        _sums(person, count).tolist(),
        np.bincount(person).tolist(),
    )


def _pagerank(found: Affiliations, outgoing: Integers) -> Floats:
    """Each step goes from people to their repositories and back, less what a person would hand to themselves.

    igraph's PageRank on the bipartite graph would keep that part, and so favour people who work alone.
    """
    person, repository, size = found.person, found.repository, len(found.people)
    per_weight = np.divide(1, outgoing, out=np.zeros(size), where=outgoing > 0)
    rank = np.full(size, 1 / size)
    # Each step multiplies the error by the damping or less, so 230 steps take it below the precision of a float.
    for _ in range(230):
        offered = (rank * per_weight)[person]
        from_others = np.bincount(repository, offered)[repository] - offered
        passed = DAMPING * np.bincount(person, found.count * from_others)
        # The remaining rank, which includes that of people without acquaintances, is spread evenly.
        rank, before = passed + (1 - passed.sum()) / size, rank
        if np.abs(rank - before).sum() < 1e-14:
            break
    return rank


def _betweenness(found: Affiliations, component: Integers) -> Floats:
    """Lists the pairs, since in the bipartite graph each shared repository would count as another shortest path."""
    size, sizes = len(found.people), found.sizes
    home = np.zeros(len(sizes), np.int64)
    home[found.repository] = component[found.person]
    # Where one repository holds a whole component, everyone there knows everyone, and nobody is between.
    people = np.bincount(component)
    is_open = ~np.isin(home, home[sizes == people[home]])
    pairs = sizes * (sizes - 1) // 2 * is_open
    if pairs.sum() > PAIRS_AT_MOST or (pairs * people[home].astype(float)).sum() > STEPS_AT_MOST:
        raise GhnetError(
            f"Betweenness must visit every pair of acquaintances from every person, and here {size:,} people make "
            f"up to {pairs.sum():,} pairs. Narrow it by repository, language or period, or leave out --betweenness."
        )
    kept = found.graph.subgraph_edges(np.flatnonzero(is_open[found.repository]).tolist(), delete_vertices=False)
    acquaintances: igraph.Graph = kept.bipartite_projection([False] * size + [True] * len(sizes), False, which=0)
    parts = acquaintances.connected_components()
    between = np.zeros(size)
    # igraph clears its arrays for every start, which is quadratic in a graph of many small components.
    for members in parts:
        if len(members) > 2:
            between[members] = acquaintances.induced_subgraph(members).betweenness(directed=False)
    return between / max((size - 1) * (size - 2) / 2, 1)


def _sums(groups: Integers, values: Integers) -> Integers:
    return np.bincount(groups, values).astype(np.int64)


def _rounded(values: Floats) -> list[float]:
    """Rounds to ten digits, so that people in equivalent positions get exactly the same score."""
    return [float(f"{value:.10g}") for value in values.tolist()]
