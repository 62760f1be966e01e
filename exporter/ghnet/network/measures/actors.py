"""The measures of each actor in each wave in which it is present."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ghnet.network.rows import IDLE, SCORE_NAMES, SCORES, Activity, Network
from ghnet.network.wave_quality import Qualities, of_all_rules
from ghnet.options import Core, Nodes

STANDING = ("is_newcomer", "is_core")
_COLUMNS: dict[str, type] = {
    **{"wave": int, "start": date, "rule": str, "key": str, "login": str},
    **dict.fromkeys(["events", "commits", *STANDING], int),
    **{name: float if SCORES[name].kind == "f" else int for name in SCORE_NAMES},
    "caveats": str,
}

Scores = tuple[float | None, ...]
"""A value for each of `SCORE_NAMES`."""

_ACTIVITY_CUTS = (1, 3, 10, 30)
_AT_ONCE = 5_000


class Participation(NamedTuple):
    """What an actor did in a wave, as it may be shown."""

    events: int | None
    pull_requests_opened: int | None
    activity: int | None
    """The events, in five classes."""
    is_newcomer: int | None
    is_core: int | None
    commits: int | None


def actor_columns(network: Network) -> dict[str, type | None]:
    """With their types, which for attributes that are numbers are left to the values."""
    return {**_COLUMNS, **{name: str if kind == "string" else None for name, kind in network.attributes.items()}}


class ActorMeasures:
    """Gives None for what a gap hides."""

    def __init__(self, network: Network, qualities: Qualities) -> None:
        self._network, self._by_rule, self._qualities = network, qualities, of_all_rules(qualities)
        self.counts_commits = network.options.uses_history and not network.options.is_projection
        self._actors = network.actors
        self._rows = np.full(len(network.nodes), -1, np.int32)
        self._rows[[node.number for node in self._actors]] = np.arange(len(self._actors))

    def participation(self, wave: int, activity: Activity, is_linked: bool) -> Participation:
        options, verdict = self._network.options, self._qualities[wave].verdict
        knows_events, shows_counts = is_linked and verdict.are_counts_known, not options.hides_counts
        has_standing = is_linked and options.has_people
        has_role = has_standing or (options.has_people and options.core_by != Core.CONTRIBUTIONS)
        return Participation(
            events=activity.events if knows_events and shows_counts else None,
            pull_requests_opened=activity.pull_requests if knows_events and shows_counts else None,
            activity=bisect_right(_ACTIVITY_CUTS, activity.events) if knows_events else None,
            is_newcomer=int(activity.is_newcomer) if has_standing and verdict.are_newcomers_known else None,
            is_core=int(activity.is_core) if has_role and verdict.is_core_known else None,
            commits=activity.commits if self.counts_commits and shows_counts else None,
        )

    def untied(self, wave: int, rule: str) -> Scores:
        """The scores of an actor who has no tie."""
        if self._by_rule[rule][wave].verdict.is_gap:
            return (None,) * len(SCORE_NAMES)
        betweenness = 0.0 if rule in self._network.with_betweenness else None
        return 0, 0, betweenness, 0.0, None if self._network.options.nodes == Nodes.BOTH else 0.0, None, 0

    def scores_by_actor(self) -> Iterator[dict[int, Scores]]:
        """For each actor in turn, and each wave in which it has a tie, the scores of one rule after another."""
        rules = self._network.options.ties
        if len(rules) == 1:
            return self._scores_by_actor(rules[0])
        untied = cache(self.untied)

        def joined(*by_rule: dict[int, Scores]) -> dict[int, Scores]:
            found = dict.fromkeys(chain(*by_rule), Scores())
            for rule, scores in zip(rules, by_rule, strict=True):
                for wave in found:
                    found[wave] += scores.get(wave) or untied(wave, rule)
            return found

        return map(joined, *map(self._scores_by_actor, rules))

    def _scores_by_actor(self, rule: str) -> Iterator[dict[int, Scores]]:
        scores, order, communities = self._in_order(rule)
        counts = np.bincount(self._rows[scores["node"]][order], minlength=len(self._actors))
        parts = (slice(start, start + _AT_ONCE) for start in range(0, len(order), _AT_ONCE))
        found = chain.from_iterable(_keyed("wave", scores[order[part]], communities[part]) for part in parts)
        return (dict(islice(found, count)) for count in counts.tolist())

    def rows(self) -> Iterator[tuple[object, ...]]:
        """With the columns of `actor_columns`."""
        width = len(self._network.attributes)
        options, participation = self._network.options, lru_cache(1_000)(self.participation)
        by_rule = {rule: self._scores_by_wave(rule) for rule in options.ties}
        for quality in self._qualities:
            number, start = quality.wave.number, quality.wave.first
            present = [node for node in self._actors if number in node.present]
            for rule in options.ties:
                named_rule = rule if options.has_rules else None
                scores, untied = next(by_rule[rule]), self.untied(number, rule)
                caveats = self._by_rule[rule][number].caveats
                for node in present:
                    did = participation(number, node.activity.get(number, IDLE), node.is_linked)
                    measures = did.events, did.commits, did.is_newcomer, did.is_core, *scores.get(node.number, untied)
                    about = number, start, named_rule, node.key, node.label
                    yield *about, *measures, caveats, *node.values_in(number, width)

    def _scores_by_wave(self, rule: str) -> Iterator[dict[int, Scores]]:
        """By the node's number."""
        scores, order, communities = self._in_order(rule)
        waves = scores["wave"][order]
        sizes = np.bincount(waves, minlength=len(self._qualities))
        for part in np.split(waves.argsort(kind="stable"), sizes.cumsum()[:-1]):
            yield dict(_keyed("node", scores[order[part]], communities[part]))

    def _in_order(self, rule: str) -> tuple[NDArray[np.void], NDArray[np.intp], NDArray[np.int32]]:
        """The scores, the places of the actors' by actor and wave, and in that order their communities.

        Each wave's communities are numbered from 1 in the order of their first actors.
        """
        scores = self._network.scores[rule]
        rows = self._rows[scores["node"]]
        order = rows.argsort(kind="stable")[np.count_nonzero(rows < 0) :]
        # A wave has no more communities than scores, so this gives each community of each wave a place of its own.
        starts = np.searchsorted(scores["wave"], np.arange(len(self._qualities)))
        places = (starts[scores["wave"]] + scores["community"]).astype(np.int32)[order]
        firsts = np.full(len(scores), len(order), np.int32)
        np.minimum.at(firsts, places, np.arange(len(order), dtype=np.int32))
        used = np.flatnonzero(firsts < len(order))
        used = used[np.lexsort((firsts[used], waves := scores["wave"][used]))]
        firsts[used] = np.arange(1, len(used) + 1) - np.searchsorted(waves, waves)
        return scores, order, firsts[places]


def _keyed(key: str, scores: NDArray[np.void], communities: NDArray[np.int32]) -> Iterator[tuple[int, Scores]]:
    """Each record's field `key`, and its scores, with None for NaN."""
    columns = [communities if name == "community" else scores[name] for name in SCORE_NAMES]
    known = [np.ma.masked_invalid(column) if np.isnan(column).any() else column for column in columns]
    return zip(scores[key].tolist(), zip(*(column.tolist() for column in known), strict=True), strict=True)
