"""Finding the most forked repositories, from the workspace or from four weeks of the archive."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from ghnet.atomic_write import sole_writer
from ghnet.cli.api_line import line
from ghnet.cli.choosing import Top
from ghnet.cli.load_options import LoadOptions
from ghnet.cli.loading import load_events
from ghnet.cli.marts import build_marts, fresh_marts
from ghnet.cli.output import counted, listed, say, warn
from ghnet.collect.github.client import Client, token
from ghnet.collect.github.most_forked import DAYS_BACK_AT_MOST, most_forked
from ghnet.errors import GhnetError
from ghnet.publish.ranking import (
    LAST_COUNTER_DAY,
    WINDOW_DAYS,
    Ranked,
    Ranking,
    fix_ranking,
    fixed_ranking,
    rank,
    window,
    window_hours,
)
from ghnet.publish.repositories import Repository, look_up, never_looked_for
from ghnet.warehouse.base import Connection, Warehouse

# Enough that cohorts of 100, 250 and 500 all come from one reading.
_PLACES_KEPT = 1000


def loaded_ranking(warehouse: Warehouse, top: Top) -> Ranking:
    """The ranking that was fixed for the date, else one of what is loaded."""
    if not top.among_loaded and (fixed := _fixed(warehouse, top)):
        return fixed
    with fresh_marts(warehouse) as connection:
        ranking = rank(connection, top.day, max(top.places, _PLACES_KEPT))
    remedy = f"`ghnet top --n {top.places} --at {top.day} --download` reads the {WINDOW_DAYS} days up to that date"
    if not ranking.places:
        raise GhnetError(f"No loaded event is from {top.day} or earlier. {remedy}.")
    if top.among_loaded:
        say("This ranks only the repositories that are loaded, not GitHub.")
    elif ranking.share_searched < 0.5 and ranking.is_filtered:
        raise GhnetError(
            "This workspace was loaded for chosen repositories, so it cannot rank GitHub's. "
            f"{remedy} for all of them. To rank only those that are loaded, pass --among-loaded."
        )
    elif ranking.share_searched < 0.5:
        warn(f"{_searched(ranking)}, so this ranks only the repositories in the loaded files, not GitHub. {remedy}.")
    elif not ranking.rests_on_counters:
        raise _no_counters(top)
    return replace(ranking, places=ranking.places[: top.places])


def downloaded_ranking(warehouse: Warehouse, top: Top, allow_gaps: bool) -> Ranking:
    """The ranking that is fixed for the date, after fixing one if there is none."""
    if top.among_loaded:
        return loaded_ranking(warehouse, top)
    if fixed := _fixed(warehouse, top, least_share=0 if allow_gaps else 0.5):
        return fixed
    if top.day >= datetime.now(UTC).date():
        raise GhnetError(f"--at runs to the end of {top.day}, which has not come yet. Choose an earlier day.")
    places, ranking = max(top.places, _PLACES_KEPT), None
    if warehouse.exists():
        with warehouse.reading() as connection:
            warehouse.refuse_simulated(connection)
        with fresh_marts(warehouse) as connection:
            ranking = rank(connection, top.day, places)
    if ranking and ranking.share_searched >= 0.9 and ranking.rests_on_counters:
        _check_and_fix(warehouse, ranking, top, places, allow_gaps)
    elif (top.day - LAST_COUNTER_DAY).days > WINDOW_DAYS // 2:
        ranking = _ranking_from_api(top)
        _check_and_fix(warehouse, ranking, top, top.places, allow_gaps)
    else:
        say(f"Ranking from the {WINDOW_DAYS} days up to {top.day}.")
        aside = warehouse.aside(f"ranking_{top.day:%Y%m%d}")
        with sole_writer(aside.workspace.root):
            load_events(aside, LoadOptions(period=window(top.day), forks_only=True))
            build_marts(aside, only=["+fork_days", "+int_file_spans"])
            with aside.reading() as connection:
                ranking = rank(connection, top.day, places)
            _check_and_fix(warehouse, ranking, top, places, allow_gaps)
            aside.discard()
    return replace(ranking, places=ranking.places[: top.places])


def _ranking_from_api(top: Top) -> Ranking:
    if not token() or (datetime.now(UTC).date() - top.day).days > DAYS_BACK_AT_MOST:
        raise _no_counters(top)
    say(f"Ranking from GitHub's API: today's fork counters, less the forks made after {top.day}.")
    with line.shown():
        found = most_forked(Client(line.wait), top.day, top.places, lambda done: line.show(f"Counted {done:,}"))
    return Ranking(top.day, [Ranked(*place, is_counter_seen=True) for place in found], len(window_hours(top.day)))


def _check_and_fix(warehouse: Warehouse, ranking: Ranking, top: Top, places: int, allow_gaps: bool) -> None:
    if not ranking.places:
        raise GhnetError(f"No repository was found with a fork up to {top.day}. Choose another date.")
    if ranking.share_searched < 0.5 and not allow_gaps:
        raise GhnetError(f"GitHub cannot be ranked: {_searched(ranking)}. Choose another date, or pass --allow-gaps.")
    if not ranking.rests_on_counters and not allow_gaps:
        raise _no_counters(top)
    with warehouse.workspace.writing(), warehouse.writing() as connection:
        warehouse.refuse_simulated(connection)
        fix_ranking(connection, ranking, places)


def _no_counters(top: Top) -> GhnetError:
    earliest = datetime.now(UTC).date() - timedelta(days=DAYS_BACK_AT_MOST)
    return GhnetError(
        f"GitHub cannot be ranked at {top.day}: the events of that time do not show its fork counter, and four weeks "
        "of forks would rank the trending, not the largest. Choose a date from 2012-04 to 2025-09; or set GITHUB_TOKEN "
        f"and use `ghnet top --download` with a date from {earliest} on; or name the repositories with --repos-file."
    )


def cohort_repositories(connection: Connection, ranking: Ranking, is_quiet: bool) -> list[Repository]:
    """By id where the ranking has one, so that a namesake does not join."""
    terms = {place: place.terms[-1] for place in ranking.places if place.terms}
    found = look_up(connection, [term for place in terms for term in place.terms])
    cohort = {
        place: found.get(term) or [r for r in found.get(place.terms[0], []) if r.id is None]
        for place, term in terms.items()
    }
    absent = [place for place, repositories in cohort.items() if not repositories]
    if unread := never_looked_for(connection, [terms[place] for place in absent]):
        raise GhnetError(
            f"No load has looked for {counted(len(unread), 'repository')} of this cohort. "
            f"Load it with `ghnet run --top {len(ranking.places)} --at {ranking.day}` and a period."
        )
    if len(absent) == len(cohort):
        raise GhnetError("None of the cohort has an event in what is loaded. Choose another period.")
    if absent and not is_quiet:
        warn(f"these have no event in what is loaded, and are left out: {listed([p.repository for p in absent])}")
    return sorted({repository for repositories in cohort.values() for repository in repositories})


def _fixed(warehouse: Warehouse, top: Top, least_share: float = 0) -> Ranking | None:
    if not warehouse.exists():
        return None
    with warehouse.reading() as connection:
        ranking = fixed_ranking(connection, top.day, top.places)
    if ranking is None or ranking.share_searched < least_share:
        return None
    say(f"Using the ranking that was fixed for {top.day}.")
    if ranking.share_searched < 0.5:
        warn(f"{_searched(ranking)} for it. `ghnet top --at {top.day} --download` tries again.")
    if not ranking.rests_on_counters:
        warn("it was fixed without GitHub's fork counter, so it ranks four weeks of forks and not the largest.")
    return ranking


def _searched(ranking: Ranking) -> str:
    hours = f"only {counted(ranking.hours_searched, 'hour')}" if ranking.hours_searched else "no whole hour"
    return f"{hours} of the {WINDOW_DAYS} days up to {ranking.day} could be searched"
