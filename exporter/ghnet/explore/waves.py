"""A repository over time."""

import random
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from ghnet.compute.selecting import NothingThere
from ghnet.explore.address import USUAL_TIES, ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.layout import radii
from ghnet.explore.page import Page, ViewQuery
from ghnet.explore.picture import DrawnTie, Picture, nodes_of, places, size
from ghnet.explore.subjects import find
from ghnet.graph_scope import Basis
from ghnet.periods import Period, days_of
from ghnet.publish.coverage import Coverage, measure_coverage
from ghnet.publish.options import Unit
from ghnet.publish.repositories import Repository
from ghnet.publish.series import COLUMNS, monthly_series
from ghnet.publish.waves import Wave, cut_waves

_SERIES = ("forks", "members", "pull_requesters", "committers", "coverage")
_WORK = {"": "work", "commit": "commits", "issue": "issues", "pull_request": "pull requests"}
_LAID_OUT_AT_MOST = 1200
_CROWD = 80
"""Nodes are sized for this many at most, since a wave shows few of a repository's people."""


@dataclass(frozen=True)
class History:
    """All that stays the same as the slider and the switches move."""

    coverage_key: str
    acts_by_day: dict[date, int]
    places: dict[str, tuple[float, float]]
    """The most connected come first."""
    series: dict[bool, dict[str, list[object]]]
    """Without bots and with them."""


class Moment(NamedTuple):
    """One wave of a repository."""

    name: str
    history: History
    waves: list[Wave]
    coverages: list[Coverage]
    number: int
    parameters: dict[str, object]


def wave_of(cache: WarehouseCache, address: ViewAddress) -> Moment:
    """Where the address leaves them open: the busiest repository, and its busiest wave."""
    if not address.name and not (busiest := cache.rows("busiest")):
        raise NothingThere("No events are loaded. Run `ghnet sync owner/name` or `ghnet load`, then `ghnet build`.")
    key, name = find(cache, "repository", address.name, address.key) if address.name else busiest[0]
    history = cache.cached(("history", key), lambda: _history(cache, key, name))
    waves, coverages = cache.cached(("waves", key, address.every), lambda: _waves(cache, history, address.every))
    firsts = [wave.first for wave in waves]

    def number_of(day: date) -> int:
        return max(bisect_right(firsts, day) - 1, 0)

    acts = Counter[int]()
    for day, count in history.acts_by_day.items():
        acts[number_of(day)] += count
    number = number_of(days_of(address.at).first or date.min) if address.at else (acts.most_common(1) or [(0, 0)])[0][0]
    parameters = {
        "key": key,
        "first_day": waves[number].first,
        "last_day": waves[number].last,
        "context": address.context,
        "bots": address.bots,
        "is_directed": address.directed,
    }
    return Moment(name, history, waves, coverages, number, parameters)


def over_time(cache: WarehouseCache, address: ViewAddress) -> Page:
    name, history, waves, coverages, number, parameters = wave_of(cache, address)
    key, wave, coverage = str(parameters["key"]), waves[number], coverages[number]
    ask = ViewQuery("wave", parameters)
    ties, left_out = ask.strongest(cache, address.ties or USUAL_TIES)
    measures = cache.measures(Basis.ACTIVITY, key)
    nodes, ties = nodes_of(cache, ties, measures)
    size(nodes, max(measures.pagerank.values(), default=1), min(len(history.places), _CROWD))
    for node in nodes:
        node.x, node.y = history.places[node.key]
    present = {node.key for node in nodes}
    idle = [place for person, place in list(history.places.items())[:_LAID_OUT_AT_MOST] if person not in present]

    timeline = {
        "waves": [(w.first, w.last, str(w), c.is_gap) for w, c in zip(waves, coverages, strict=True)],
        "number": number,
        "series": history.series[address.bots],
    }
    caption = f"Who commented on, reviewed or closed whose {_WORK[address.context]}"
    caption += ", directed" * address.directed + ", with bots" * address.bots
    page = Page(name, caption, ask.shown(cache), {"name": name, "key": key, "at": str(wave.first)}, timeline=timeline)
    page.picture = Picture(nodes, ties, left_out, address.directed, idle=idle)
    if coverage.is_short:
        page.notes.append(
            f"{coverage.percent_lacking}% of this wave's hours are not loaded or are thin: a gap, not a zero."
        )
    elif coverage.share is None:
        page.notes.append("How complete this wave is cannot be told: a file that covers it is not an archive hour.")
    return page


def _waves(cache: WarehouseCache, history: History, unit: Unit) -> tuple[list[Wave], list[Coverage]]:
    with cache.warehouse.reading_briefly() as connection:
        waves = cut_waves(connection, Period(), unit, [history.coverage_key])
        return waves, measure_coverage(connection, waves, unit, [history.coverage_key])[history.coverage_key]


def _history(cache: WarehouseCache, key: str, name: str) -> History:
    with cache.warehouse.reading_briefly() as connection:
        stored = list(
            connection.query("select coverage_key from repositories where repository_key = {{ key }}", key=key)
        )
        if not stored:
            raise NothingThere(
                f"{name} was only crawled, and has no events. Run `ghnet sync {name}` and `ghnet build`."
            )
        repository = Repository(key, None, name, stored[0][0], False)
        [span], series = cut_waves(connection, Period(), None, [repository.coverage_key]), {}
        for bots in (False, True):
            [(_, months)] = monthly_series(connection, [repository], Period(span.first, span.last), bots)
            series[bots] = {column: [row[COLUMNS.index(column)] for row in months] for column in ("month", *_SERIES)}
    ties = [DrawnTie(*row) for row in cache.rows("all_ties", key=key)]
    return History(repository.coverage_key, dict(cache.rows("acts_by_day", key=key)), _places(cache, key, ties), series)


def _places(cache: WarehouseCache, key: str, ties: list[DrawnTie]) -> dict[str, tuple[float, float]]:
    """One layout of every tie there ever was. Beyond a limit, a person stands near their closest colleague."""
    strengths = Counter[str]()
    for source, target, weight, _ in ties:
        strengths.update({source: int(weight), target: int(weight)})
    people = [person for person, _ in strengths.most_common()]
    core, pagerank = people[:_LAID_OUT_AT_MOST], cache.measures(Basis.ACTIVITY, key).pagerank
    sizes = radii(
        [pagerank.get(person, 0) for person in core], max(pagerank.values(), default=1), min(len(core), _CROWD)
    )
    # Those who are in many waves need room for their names.
    room = [radius + 3 + 34 * (strengths[p] / strengths[core[0]]) ** 0.3 for p, radius in zip(core, sizes, strict=True)]
    is_core = set(core).__contains__
    found = places(core, [tie for tie in ties if is_core(tie.source) and is_core(tie.target)], room)
    pick, closest = random.Random(0), dict[str, str]()
    for source, target, _, _ in reversed(ties):
        closest |= {source: target, target: source}
    for person in people[len(core) :]:
        x, y = found.get(closest[person], (0.5, 0.5))
        found[person] = abs(1 - abs(1 - x - pick.gauss(0, 0.15))), abs(1 - abs(1 - y - pick.gauss(0, 0.25)))
    return found
