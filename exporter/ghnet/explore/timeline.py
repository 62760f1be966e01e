"""A repository's waves under some rules of ties, and the one that an address names."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from ghnet.compute.selecting import NothingThere
from ghnet.errors import GhnetError
from ghnet.explore.address import ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.positions import WavePositions
from ghnet.explore.subjects import find
from ghnet.inputs.periods import Period, days_of
from ghnet.network.network_queries import NetworkQueries, macro_options
from ghnet.network.repositories import Repository, look_up, subjects_of
from ghnet.network.schedules import schedules_for
from ghnet.network.series import COLUMNS, monthly_series
from ghnet.network.wave_quality import Qualities, WaveQuality, of_all_rules, read_qualities
from ghnet.options import FILE, HISTORY_RULES, KINDS, LINE, RULES, SHARED_RULES, ExportOptions, parse_kinds
from ghnet.options.waves import Breaks, Unit

_SERIES = ("month", "forks", "members", "pull_requesters", "committers", "commit_authors", "coverage", "caveats")


@dataclass(frozen=True)
class Timeline:
    """All that stays the same as the slider and the switches move."""

    repository: Repository
    positions: WavePositions
    series: dict[bool, dict[str, list[object]]]
    """Without bots and with them."""


@dataclass(frozen=True)
class ShownWave:
    """One wave of a repository."""

    timeline: Timeline
    rules: list[str]
    """In the order of their choosing."""
    options: ExportOptions
    by_rule: Qualities
    number: int

    @property
    def qualities(self) -> list[WaveQuality]:
        return of_all_rules(self.by_rule)

    @property
    def quality(self) -> WaveQuality:
        return self.qualities[self.number]

    def parameters(self, *rules: str) -> dict[str, object]:
        """For sql/parts/network.sql, with the ties of those rules."""
        wave, key = self.quality.wave, self.timeline.repository.key
        return {
            "key": key,
            "repository_keys": [key],
            "first_hour": wave.first_hour,
            "last_hour": wave.last_hour,
            "first_day": wave.first,
            "last_day": wave.last,
            "options": macro_options(replace(self.options, ties=rules)),
            "is_directed": self.options.directed,
        }


def wave_of(cache: WarehouseCache, address: ViewAddress) -> ShownWave:
    """Where the address leaves them open: the busiest repository, and its busiest wave."""
    timeline = cache.cached(("timeline", address.name, address.key), lambda: _timeline_at(cache, address))
    rules, is_by_release = _rules(timeline, address), address.every == "releases"
    options = ExportOptions(
        every=Unit.MONTH if is_by_release else Unit(address.every),
        breaks=Breaks(patterns=("*",)) if is_by_release else None,
        directed=address.directed and SHARED_RULES.isdisjoint(rules),
        kinds=parse_kinds([address.context])
        if address.context and not HISTORY_RULES.issuperset(rules)
        else tuple(KINDS),
        bots=address.bots,
        allow_gaps=True,
        ties=tuple(rule for rule in RULES if rule in rules),
    )

    def judge() -> Qualities:
        with cache.warehouse.reading_briefly() as connection:
            subjects = subjects_of([timeline.repository], options)
            [(waves, _)] = schedules_for(connection, subjects, options, keeps_stubs=True).values()
            queries = NetworkQueries(connection, [timeline.repository], options, {timeline.repository.key: waves})
            return read_qualities(queries)[timeline.repository.key]

    qualities = cache.cached(("waves", timeline.repository.key, options), judge)
    firsts = [quality.wave.first for quality in of_all_rules(qualities)]

    def number_of(day: date) -> int:
        return max(bisect_right(firsts, day) - 1, 0)

    if address.at:
        return ShownWave(timeline, rules, options, qualities, number_of(days_of(address.at).first or date.min))
    acts = Counter[int]()
    for day, count in cache.rows("acts_by_day", key=timeline.repository.key, rule=rules[0]):
        if firsts[0] <= day <= of_all_rules(qualities)[-1].wave.last:
            acts[number_of(day)] += count
    return ShownWave(timeline, rules, options, qualities, (acts.most_common(1) or [(0, 0)])[0][0])


def roles_in(cache: WarehouseCache, shown: ShownWave) -> Mapping[str, str]:
    """Of those who contributed in the wave, where that can be told."""
    repository, waves = shown.timeline.repository, [quality.wave for quality in shown.qualities]

    def read() -> dict[int, dict[str, str]]:
        roles = defaultdict[int, dict[str, str]](dict)
        with cache.warehouse.reading_briefly() as connection:
            queries = NetworkQueries(connection, [repository], shown.options, {repository.key: waves})
            for wave, person, is_newcomer, is_core in queries.rows("contributors"):
                if is_core is not None:
                    roles[wave][person] = "newcomer" if is_newcomer else "core" if is_core else "periphery"
        return roles

    return cache.cached(("roles", repository.key, tuple(waves)), read).get(shown.number, {})


def _rules(timeline: Timeline, address: ViewAddress) -> list[str]:
    rules, name = (
        list(dict.fromkeys(filter(None, [address.rule or timeline.repository.rules[0], address.beside]))),
        timeline.repository.name,
    )
    for rule in (rule for rule in rules if rule not in timeline.repository.rules):
        if rule not in RULES:
            raise GhnetError(f"{rule!r} is not a rule of ties. They are {', '.join(RULES)}.")
        needs = {FILE: ("git history", "history"), LINE: ("lines", "history --lines")}
        lacking, command = needs.get(rule, ("events", "sync"))
        raise NothingThere(f"These ties need the {lacking} of {name}. Run `ghnet {command} {name}` and `ghnet build`.")
    return rules


def _timeline_at(cache: WarehouseCache, address: ViewAddress) -> Timeline:
    if not address.name and not (busiest := cache.rows("busiest")):
        raise NothingThere("No events are loaded. Run `ghnet sync owner/name` or `ghnet load`, then `ghnet build`.")
    key, name = find(cache, "repository", address.name, address.key) if address.name else busiest[0]
    return cache.cached(("timeline", key), lambda: _timeline(cache, key, name))


def _timeline(cache: WarehouseCache, key: str, name: str) -> Timeline:
    with cache.warehouse.reading_briefly() as connection:
        namesakes = look_up(connection, [name.lower()]).get(name.lower(), [])
        if not (repository := next((found for found in namesakes if found.key == key), None)):
            raise NothingThere(
                f"{name} was only crawled, and has no events. Run `ghnet sync {name}` and `ghnet build`."
            )
        series = {}
        for bots in (False, True):
            [(_, months)] = monthly_series(connection, [repository], Period(), bots)
            series[bots] = {column: [row[COLUMNS.index(column)] for row in months] for column in _SERIES}
    return Timeline(repository, WavePositions(cache, key), series)
