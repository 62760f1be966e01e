"""How much a network changes from one wave to the next."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain

from ghnet.publish.network import Network, Pair, Tie, pair_of

# About what RSiena wants between successive waves.
STABLE_JACCARD = 0.3


@dataclass(frozen=True)
class Turnover:
    people: int
    """Actors with a tie."""
    present: int
    ties: int
    created: int | None
    dropped: int | None
    jaccard: float | None
    jaccard_present: float | None
    """Over the pairs whose actors are present in both waves."""


def waves_with_turnover(network: Network) -> Iterator[tuple[list[Tie], Turnover]]:
    spans = {node.key: network.presence(node) for node in network.actors}
    changes = [0] * (len(network.waves) + 1)
    joiners: list[set[str]] = [set() for _ in changes]
    leavers: list[set[str]] = [set() for _ in changes]
    for key, span in spans.items():
        changes[span.start] += 1
        changes[span.stop] -= 1
        joiners[span.start].add(key)
        leavers[span.stop].add(key)
    before: set[Pair] = set()
    for wave, (ties, present) in enumerate(zip(network.ties_by_wave(), accumulate(changes), strict=False)):
        pairs = set(map(pair_of, ties))
        people = len(spans.keys() & set(chain.from_iterable(pairs)))
        if wave:
            created, dropped = pairs - before, before - pairs
            kept = len(pairs) - len(created)
            # Only a new tie can have a joiner, and only a dropped one a leaver.
            changed = sum(map(joiners[wave].isdisjoint, created)) + sum(map(leavers[wave].isdisjoint, dropped))
            shares = _share(kept, len(created) + len(dropped)), _share(kept, changed)
            yield ties, Turnover(people, present, len(pairs), len(created), len(dropped), *shares)
        else:
            yield ties, Turnover(people, present, len(pairs), None, None, None, None)
        before = pairs


def _share(kept: int, changed: int) -> float | None:
    return round(kept / (kept + changed), 4) if kept + changed else None
