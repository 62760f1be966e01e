"""`ghnet run`: load or sync, fill the gaps, look up authors, export."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ghnet.collect.github.client import Client, token
from ghnet.collect.github.sync import WantedRepository
from ghnet.errors import GhnetError
from ghnet.publish.export import measure_waves
from ghnet.publish.options import ExportOptions
from ghnet.publish.ranking import Ranking
from ghnet.publish.repositories import look_up, with_events
from ghnet.study.choices import EventSource
from ghnet.study.cohorts import repositories_of
from ghnet.study.command import Command
from ghnet.study.exporting import check_before_work, export_networks
from ghnet.study.fetching import drain_queue, identify, refuse_failed, say_what_waits, sync_repositories
from ghnet.study.loading import AllHoursMissing, LoadOptions, SomeFilesFailed, load_events
from ghnet.study.options import Top
from ghnet.study.ranking_download import download_ranking
from ghnet.study.reports import ExportReport
from ghnet.study.wording import counted

# A sync takes hundreds of calls, which a stray missing hour is not worth.
_SYNC_UNDER = 0.95


def run(
    command: Command, asked: Sequence[str] | Top, source: EventSource, options: ExportOptions, out: Path
) -> ExportReport:
    if not asked:
        raise GhnetError("Name the repositories, or pass --repos-file, or --top N with --at DATE.")
    if source == EventSource.ARCHIVE and not (options.period.first and options.period.last):
        raise GhnetError("Give both --from and --to, which decide how much is downloaded, or use --source api.")
    check_before_work(options, out)
    client = Client(command.wait) if source == EventSource.API or token() else None
    choice = download_ranking(command, asked, options.allow_gaps) if isinstance(asked, Top) else asked
    if isinstance(choice, Ranking):
        wanted = [WantedRepository(place.repository.lower(), place.id) for place in choice.places]
    else:
        wanted = [WantedRepository(name, made_by=options.period.last) for name in choice]

    to_sync, unseen, load_fault = wanted, wanted, None
    if source == EventSource.ARCHIVE:
        names, ids = [w.name for w in wanted if "/" in w.name], [str(w.id) for w in wanted if w.id is not None]
        if client and not isinstance(choice, Ranking):
            ids = list(map(str, identify(command, client, wanted)))
        load = LoadOptions(
            repositories=names, ids=ids, period=options.period, must_see_repositories=not (client or ids)
        )
        try:
            load_events(command, load)
        except AllHoursMissing:
            if not client:
                raise
        except SomeFilesFailed as fault:
            # Their hours count against coverage, which decides whether the rest can be exported.
            load_fault = fault
        to_sync, unseen = _with_gaps(command, wanted, options) if client else ([], [])
        if to_sync:
            command.say(
                f"The archive is thin or missing for {counted(len(to_sync), 'repository')}, so the API fills in."
            )
    failed = sync_repositories(command, client, to_sync)[1] if client and to_sync else []
    # What the archive has of a repository that is gone can still be exported.
    lost = [repository for repository in failed if repository in unseen]
    if len(lost) == len(wanted):
        refuse_failed(lost)
    choice = _without(choice, lost)

    with command.fresh_marts() as connection:
        keys = [
            repository.key
            for repository in repositories_of(command, connection, choice, needs_acts=True, is_quiet=True)
        ]
    if client and drain_queue(command, client, keys).outcomes.get("try_again"):
        command.warn("not every lookup got an answer. Run `ghnet enrich` and export again.")
    report = export_networks(command, choice, options, out)
    if not client:
        say_what_waits(command, keys)
    refuse_failed(lost)
    if load_fault:
        raise load_fault
    return report


def _with_gaps(
    command: Command, wanted: Sequence[WantedRepository], options: ExportOptions
) -> tuple[list[WantedRepository], list[WantedRepository]]:
    """The repositories that a sync would make whole, and those of them that the archive does not have at all."""
    terms = {repository: repository.name if repository.id is None else str(repository.id) for repository in wanted}
    with command.fresh_marts() as connection:
        found = look_up(connection, list(terms.values()))
        repositories = sorted({repository for named in found.values() for repository in named})
        coverages = measure_waves(connection, repositories, options).coverages if repositories else {}
        active = with_events(connection, repositories)
    unseen = [asked for asked, term in terms.items() if active.isdisjoint(found.get(term, []))]
    short = [
        WantedRepository(repository.name.lower(), repository.id, options.period.last)
        for repository in sorted(active)
        if any(wave.usable + wave.assumed < _SYNC_UNDER * wave.hours for wave in coverages[repository.coverage_key])
    ]
    return short + unseen, unseen


def _without(choice: Sequence[str] | Ranking, lost: Sequence[WantedRepository]) -> Sequence[str] | Ranking:
    names = {repository.name for repository in lost}
    if isinstance(choice, Ranking):
        return replace(choice, places=[p for p in choice.places if p.repository.lower() not in names])
    return [name for name in choice if name not in names]
