"""`ghnet run`: load or sync, fill the gaps, read the git history, look up authors, export."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ghnet.collect.github.client import Client, token
from ghnet.collect.github.finding import WantedRepository
from ghnet.errors import GhnetError
from ghnet.inputs.periods import Period
from ghnet.network.coverage import Coverage, measure_coverage
from ghnet.network.repositories import look_up, with_events
from ghnet.network.schedules import days_needed
from ghnet.network.waves import Wave, waves_for
from ghnet.options import LINE, Core, ExportOptions, Nodes, Unit
from ghnet.options.commands import EventSource, LoadOptions, RunArguments
from ghnet.options.shared import Top
from ghnet.study.cohorts import repositories_of
from ghnet.study.command import Command
from ghnet.study.exporting import check_before_work, export_networks
from ghnet.study.fetching import drain_queue, identify, refuse_failed, say_what_waits, sync_repositories
from ghnet.study.histories import read_histories
from ghnet.study.listings.ranking import Ranking
from ghnet.study.loading import AllHoursMissing, SomeFilesFailed, load_events
from ghnet.study.messages.wording import counted, listed
from ghnet.study.ranking_download import download_ranking
from ghnet.study.reports import ExportReport
from ghnet.study.table_loading import check_source, load_from_table
from ghnet.warehouse.dbt_process import started_early
from ghnet.warehouse.parts import EXPORT
from ghnet.workspace.path_patterns import refuse_unknown_groups

# A sync takes hundreds of calls, which a stray missing hour is not worth.
_SYNC_UNDER = 0.95


@dataclass(frozen=True)
class _Fetched:
    lost: list[WantedRepository] = field(default_factory=list)
    """Neither the archive nor the API has them."""
    fault: SomeFilesFailed | None = None


def run(command: Command, asked: RunArguments) -> ExportReport:
    cohort, source, options = asked.repositories, asked.source, _as_fetched(asked.network)
    if not cohort:
        raise GhnetError("Name the repositories, or pass --repos-file, or --top N with --at DATE.")
    # Files need no events. Pull requests link their authors, so a quick source that is asked for is still read.
    wants_events = options.uses_events or source != EventSource.ARCHIVE
    named = () if isinstance(cohort, Top) else cohort
    check_source(source, LoadOptions(repositories=named, period=options.period, formerly=asked.formerly))
    if wants_events and source == EventSource.ARCHIVE and not (options.period.first and options.period.last):
        raise GhnetError("Give both --from and --to, which decide how much is downloaded, or use --source api.")
    check_before_work(asked.network, asked.out)
    refuse_unknown_groups(options.leave_out, command.workspace.settings().paths)
    client = Client(command.wait) if source == EventSource.API or token() else None
    choice = download_ranking(command, cohort, options.allow_gaps) if isinstance(cohort, Top) else cohort
    with started_early(command.target):
        unread = _read_histories(command, choice, LINE in options.ties) if _wants_history(asked.network) else []
        choice = _without(choice, unread)
        fetched = _fetch_events(command, client, choice, asked, options) if wants_events else _Fetched()
        choice = _without(choice, [repository.name for repository in fetched.lost])
        with command.fresh_marts(EXPORT) as connection:
            keys = [r.key for r in repositories_of(command, connection, choice, needs_acts=True, is_quiet=True)]
    if client:
        with started_early(command.target):
            if drain_queue(command, client, keys).outcomes.get("try_again"):
                command.warn("not every lookup got an answer. Run `ghnet enrich` and export again.")
            command.freshen(EXPORT)
    report = export_networks(command, choice, asked.network, asked.out)
    if not client and options.uses_events:
        say_what_waits(command, keys)
    refuse_failed(fetched.lost)
    _refuse_unread(unread)
    if fetched.fault:
        raise fetched.fault
    return report


def _as_fetched(options: ExportOptions) -> ExportOptions:
    """Waves that are not the calendar's may depend on the data, so their days are fetched and judged by the month."""
    if options.is_by_calendar:
        return options
    return replace(
        options, period=days_needed(options), every=Unit.MONTH, step=None, breaks=None, around=None, min_waves=1
    )


def _wants_history(options: ExportOptions) -> bool:
    """It has the files and commits, the tags, and the domains that tell organisations."""
    needs_domains = options.nodes == Nodes.ORGANISATIONS and not options.attributes
    needs_tags = bool(options.breaks and options.breaks.patterns)
    return options.uses_history or options.core == Core.COMMITS or needs_tags or needs_domains


def _read_histories(command: Command, choice: Sequence[str] | Ranking, lines: bool) -> list[str]:
    """Returns the names that have none. A history from before will do where it could not be brought up to date."""
    names = [place.repository for place in choice.places] if isinstance(choice, Ranking) else choice
    found = read_histories(command, [name for name in names if "/" in name], lines=lines).repositories
    stored = {history.name.lower() for history in found if history.outcome == "read" or history.commits}
    unread = [name.lower() for name in names if name.lower() not in stored]
    if not stored:
        _refuse_unread(unread)
    return unread


def _refuse_unread(names: Sequence[str]) -> None:
    if names:
        raise GhnetError(f"The git history of {counted(len(names), 'repository')} was not read: {listed(names)}.")


def _fetch_events(
    command: Command,
    client: Client | None,
    choice: Sequence[str] | Ranking,
    asked: RunArguments,
    options: ExportOptions,
) -> _Fetched:
    source = asked.source
    if isinstance(choice, Ranking):
        wanted = [WantedRepository(place.repository.lower(), place.id) for place in choice.places]
    else:
        wanted = [WantedRepository(name, made_by=options.period.last) for name in choice]
    wanted = [repository._replace(period=options.period) for repository in wanted]
    to_sync, unseen, load_fault = wanted, wanted, None
    if source != EventSource.API:
        names, ids = [w.name for w in wanted if "/" in w.name], [str(w.id) for w in wanted if w.id is not None]
        if client and not ids and source == EventSource.ARCHIVE:
            ids = list(map(str, identify(command, client, wanted)))
        must_see = not (client or ids)
        load = LoadOptions(
            repositories=names, period=options.period, must_see_repositories=must_see, ids=ids, formerly=asked.formerly
        )
        try:
            if source == EventSource.ARCHIVE:
                load_events(command, load)
            else:
                # The marts know the repositories' other names.
                if command.warehouse.exists():
                    command.freshen(EXPORT)
                load_from_table(command, load, wanted)
        except AllHoursMissing:
            if not client:
                raise
        except SomeFilesFailed as fault:
            # Their hours count against coverage, which decides whether the rest can be exported.
            load_fault = fault
        to_sync, unseen = _needing_sync(command, wanted, options) if client else ([], [])
        if to_sync:
            command.say(
                f"The archive is thin or missing for {counted(len(to_sync), 'repository')}, so the API fills in."
            )
    failed = sync_repositories(command, client, to_sync)[1] if client and to_sync else []
    # What the archive has of a repository that is gone can still be exported.
    lost = [repository for repository in failed if repository in unseen]
    if len(lost) == len(wanted):
        refuse_failed(lost)
    return _Fetched(lost, load_fault)


def _needing_sync(
    command: Command, wanted: Sequence[WantedRepository], options: ExportOptions
) -> tuple[list[WantedRepository], list[WantedRepository]]:
    """The repositories that a sync would make whole, and those of them that the archive does not have at all."""
    terms = {repository: repository.name if repository.id is None else str(repository.id) for repository in wanted}
    with command.fresh_marts(EXPORT) as connection:
        found = look_up(connection, list(terms.values()))
        repositories = sorted({repository for named in found.values() for repository in named})
        waves = waves_for(connection, repositories, options)[0] if repositories else []
        keys = [repository.coverage_key for repository in repositories]
        coverages = measure_coverage(connection, waves, keys, options.act_kinds) if repositories else {}
        active = with_events(connection, repositories)
    unseen = [asked for asked, term in terms.items() if active.isdisjoint(found.get(term, []))]
    short = [
        WantedRepository(repository.name.lower(), repository.id, options.period.last, period)
        for repository in sorted(active)
        if (period := _short_period(waves, coverages[repository.coverage_key]))
    ]
    return short + unseen, unseen


def _short_period(waves: Sequence[Wave], coverages: Sequence[Coverage]) -> Period | None:
    """From the first wave that lacks hours to the last."""
    short = [
        wave for wave, has in zip(waves, coverages, strict=True) if has.usable + has.assumed < _SYNC_UNDER * has.hours
    ]
    return Period(short[0].first, short[-1].last) if short else None


def _without(choice: Sequence[str] | Ranking, names: Sequence[str]) -> Sequence[str] | Ranking:
    if isinstance(choice, Ranking):
        return replace(choice, places=[p for p in choice.places if p.repository.lower() not in names])
    return [name for name in choice if name not in names]
