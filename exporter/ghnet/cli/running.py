"""`ghnet run`: load or sync, fill the gaps, look up authors, export."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ghnet.cli.choosing import Top
from ghnet.cli.cohorts import downloaded_ranking
from ghnet.cli.exporting import check_before_work, export_networks, repositories_of
from ghnet.cli.fetching import drain_queue, identify, new_client, refuse_failed, say_what_waits, sync_repositories
from ghnet.cli.load_options import LoadOptions
from ghnet.cli.loading import AllHoursMissing, SomeFilesFailed, load_events
from ghnet.cli.marts import fresh_marts
from ghnet.cli.options import Source
from ghnet.cli.output import counted, say, warn
from ghnet.collect.github.client import token
from ghnet.collect.github.sync import Wanted
from ghnet.errors import GhnetError
from ghnet.publish.export import measure_waves
from ghnet.publish.options import ExportOptions
from ghnet.publish.ranking import Ranking
from ghnet.publish.repositories import look_up, with_events
from ghnet.warehouse.base import Warehouse

# A sync takes hundreds of calls, which a stray missing hour is not worth.
_SYNC_UNDER = 0.95


def run(warehouse: Warehouse, asked: Sequence[str] | Top, source: Source, options: ExportOptions, out: Path) -> None:
    if not asked:
        raise GhnetError("Name the repositories, or pass --repos-file, or --top N with --at DATE.")
    if source == Source.ARCHIVE and not (options.period.first and options.period.last):
        raise GhnetError("Give both --from and --to, which decide how much is downloaded, or use --source api.")
    check_before_work(options, out)
    client = new_client() if source == Source.API or token() else None
    choice = downloaded_ranking(warehouse, asked, options.allow_gaps) if isinstance(asked, Top) else asked
    if isinstance(choice, Ranking):
        wanted = [Wanted(place.repository.lower(), place.id) for place in choice.places]
    else:
        wanted = [Wanted(name, made_by=options.period.last) for name in choice]

    to_sync, unseen, load_fault = wanted, wanted, None
    if source == Source.ARCHIVE:
        names, ids = [w.name for w in wanted if "/" in w.name], [str(w.id) for w in wanted if w.id is not None]
        if client and not isinstance(choice, Ranking):
            ids = list(map(str, identify(client, warehouse, wanted)))
        load = LoadOptions(
            repositories=names, ids=ids, period=options.period, must_see_repositories=not (client or ids)
        )
        try:
            load_events(warehouse, load)
        except AllHoursMissing:
            if not client:
                raise
        except SomeFilesFailed as fault:
            # Their hours count against coverage, which decides whether the rest can be exported.
            load_fault = fault
        to_sync, unseen = _with_gaps(warehouse, wanted, options) if client else ([], [])
        if to_sync:
            say(f"The archive is thin or missing for {counted(len(to_sync), 'repository')}, so the API fills in.")
    failed = sync_repositories(client, warehouse, to_sync) if client and to_sync else []
    # What the archive has of a repository that is gone can still be exported.
    lost = [repository for repository in failed if repository in unseen]
    if len(lost) == len(wanted):
        refuse_failed(lost)
    choice = _without(choice, lost)

    with fresh_marts(warehouse) as connection:
        keys = [repository.key for repository in repositories_of(connection, choice, needs_acts=True, is_quiet=True)]
    if client and drain_queue(client, warehouse, keys):
        warn("not every lookup got an answer. Run `ghnet enrich` and export again.")
    export_networks(warehouse, choice, options, out)
    if not client:
        say_what_waits(warehouse, keys)
    refuse_failed(lost)
    if load_fault:
        raise load_fault


def _with_gaps(
    warehouse: Warehouse, wanted: Sequence[Wanted], options: ExportOptions
) -> tuple[list[Wanted], list[Wanted]]:
    """The repositories that a sync would make whole, and those of them that the archive does not have at all."""
    terms = {repository: repository.name if repository.id is None else str(repository.id) for repository in wanted}
    with fresh_marts(warehouse) as connection:
        found = look_up(connection, list(terms.values()))
        repositories = sorted({repository for named in found.values() for repository in named})
        coverages = measure_waves(connection, repositories, options).coverages if repositories else {}
        active = with_events(connection, repositories)
    unseen = [asked for asked, term in terms.items() if active.isdisjoint(found.get(term, []))]
    short = [
        Wanted(repository.name.lower(), repository.id, options.period.last)
        for repository in sorted(active)
        if any(wave.usable + wave.assumed < _SYNC_UNDER * wave.hours for wave in coverages[repository.coverage_key])
    ]
    return short + unseen, unseen


def _without(choice: Sequence[str] | Ranking, lost: Sequence[Wanted]) -> Sequence[str] | Ranking:
    names = {repository.name for repository in lost}
    if isinstance(choice, Ranking):
        return replace(choice, places=[p for p in choice.places if p.repository.lower() not in names])
    return [name for name in choice if name not in names]
