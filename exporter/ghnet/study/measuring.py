"""`ghnet measures`: each wave's measures, or each person's in each wave."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ghnet.network.findings import ReadNetwork, Summary
from ghnet.network.measures.actors import ActorMeasures, actor_columns
from ghnet.network.measures.waves import MEASURE_TYPES
from ghnet.network.reading import Detail, read_networks
from ghnet.network.waves import refuse_impossible_waves
from ghnet.options import ExportOptions
from ghnet.options.commands import MeasureGrain
from ghnet.publish.folder import check_folder
from ghnet.study.command import Command
from ghnet.study.exporting import Choice, opened
from ghnet.study.messages.bots import report_bots
from ghnet.study.messages.exports import report_measured
from ghnet.study.messages.wording import counted
from ghnet.study.reports import Listing
from ghnet.workspace.disk import atomic_write


def measures(
    command: Command, choice: Choice, options: ExportOptions, grain: MeasureGrain, sheets: Path | None
) -> Listing:
    """A gap is never refused, since its measures are missing and cannot mislead."""
    options, is_by_wave = replace(options, allow_gaps=True), grain == MeasureGrain.WAVE
    summaries, written = list[Summary](), list[Path]()
    refuse_impossible_waves(options)
    if sheets:
        check_folder(sheets)

    def rows_of(network: ReadNetwork) -> Iterator[tuple[object, ...]]:
        summaries.append(network.summary())
        if sheets:
            written.append(_draw(network, sheets))
        found = network.measures if is_by_wave else ActorMeasures(network.content, network.measured.by_rule).rows()
        return ((network.subject.label, *row) for row in found)

    with opened(command, choice, options) as source:
        options = source.options
        detail = Detail.WAVES if is_by_wave else Detail.ACTORS
        read = read_networks(source.connection, source.repositories, options, source.secret, detail=detail)
        networks = (network.measured() for network in read)
        # Whatever is refused is refused here, before the table's header is shown.
        first = next(networks)
        columns, types = zip(*(MEASURE_TYPES if is_by_wave else actor_columns(first.content)).items(), strict=True)
        listed = chain(rows_of(first), chain.from_iterable(map(rows_of, networks)))
        del first
        rows = command.table(("repository", *columns), listed, (str, *types))
        guesses = source.bot_guesses(summaries)
    report_measured(command, summaries, options, with_scores=not is_by_wave)
    report_bots(command, guesses)
    if sheets:
        command.say(f"Drew {counted(len(written), 'sheet')} in {sheets}")
    return Listing(command.notices, rows, written=written)


def _draw(network: ReadNetwork, folder: Path) -> Path:
    # matplotlib is slow to import.
    from ghnet.publish.plots.measures import draw_measures

    folder.mkdir(parents=True, exist_ok=True)
    with atomic_write(path := folder / f"{network.subject.folder_name}_measures.png") as draft:
        draft.write_bytes(draw_measures(network.title, network.measures))
    return path
