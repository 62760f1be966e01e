"""`ghnet robustness`: how far a measure depends on the choices behind the network."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.network.reading import Detail, read_networks
from ghnet.network.repositories import NetworkSubject, subjects_of
from ghnet.network.specifications import CLEAR_TREND, MEASURES, Specification, effects, grid, specification
from ghnet.network.waves import refuse_impossible_waves
from ghnet.options import ExportOptions
from ghnet.options.commands import RobustnessArguments
from ghnet.publish.folder import check_folder
from ghnet.study.command import Command
from ghnet.study.exporting import NetworkSource, opened
from ghnet.study.messages.wording import NAMED_AT_MOST, counted
from ghnet.study.reports import Listing
from ghnet.workspace.disk import atomic_write

_DIRECTIONS = {"rising": "rises", "falling": "falls", "flat": "has no clear trend"}


def robustness(command: Command, asked: RobustnessArguments) -> Listing:
    measure = re.sub(r"[\s-]+", "_", asked.measure.strip().lower()).replace("ization", "isation")
    if measure not in MEASURES:
        raise GhnetError(f"{asked.measure!r} is not a measure. --measure takes one of {', '.join(MEASURES)}.")
    options = replace(asked.network, allow_gaps=True)
    refuse_impossible_waves(options)
    if sheets := asked.sheets:
        check_folder(sheets)
    with opened(command, asked.repositories, options) as source, command.working():
        subjects = subjects_of(source.repositories, source.options)
        found = _measure_all(command, source, list(grid(source.options, asked.held, source.repositories)), measure)
    rows = command.table(
        ("repository", *Specification._fields),
        ((subject.label, *one) for subject in subjects for one in found[subject.key]),
    )
    for subject in subjects[:NAMED_AT_MOST]:
        command.say(" ".join(_verdict(f"{measure} of {subject.label}", found[subject.key])))
    command.say(
        f"A level is the mean over the waves, and a trend the correlation with time, called clear from {CLEAR_TREND}. "
        "This describes the choices, and tests no significance."
    )
    written = [_draw(subject, measure, found[subject.key], sheets) for subject in subjects] if sheets else []
    if sheets:
        command.say(f"Drew {counted(len(written), 'curve')} in {sheets}")
    return Listing(command.notices, rows, written=written)


def _measure_all(
    command: Command, source: NetworkSource, choices: Sequence[ExportOptions], measure: str
) -> dict[str, list[Specification]]:
    """By network. A specification that cannot be made, as with too few waves, is left out and counted."""

    def measured(options: ExportOptions) -> dict[str, Specification] | GhnetError:
        try:
            networks = read_networks(
                source.connection, source.repositories, options, source.secret, detail=Detail.WAVES, measures={measure}
            )
            measured = (network.measured() for network in networks)
            return {network.subject.key: specification(options, network.measures, measure) for network in measured}
        except GhnetError as error:
            return error

    found, refusals = defaultdict[str, list[Specification]](list), list[GhnetError]()
    source.connection.remember_answers()
    with ThreadPoolExecutor(2) as threads:
        for done, result in enumerate(threads.map(measured, choices), 1):
            command.show(f"{done:,} of {counted(len(choices), 'specification')}", done / len(choices))
            if isinstance(result, GhnetError):
                refusals.append(result)
                continue
            for key, one in result.items():
                found[key].append(one)
    if refusals and not found:
        raise refusals[0]
    if refusals:
        command.warn(
            f"left out {counted(len(refusals), 'specification')} that cannot be made. The first: {refusals[0]}"
        )
    return found


def _verdict(subject: str, found: Sequence[Specification]) -> Iterator[str]:
    levels, trends = ([x for one in found if (x := getattr(one, name)) is not None] for name in ("level", "trend"))
    if not levels:
        yield f"The {subject} is unknown in every wave."
        return
    directions = Counter(one.direction for one in found if one.direction)
    total = counted(directions.total(), "specification")
    if not directions:
        yield f"The {subject} is known in too few waves for a trend."
    elif len(directions) == 1:
        lead = f"All {total} agree" if directions.total() > 1 else "In the only specification with a trend"
        yield f"{lead}: the {subject} {_DIRECTIONS[next(iter(directions))]}."
    else:
        parts = [f"{words} in {directions[name]}" for name, words in _DIRECTIONS.items() if directions[name]]
        yield f"The {total} disagree: the {subject} {', '.join(parts[:-1])} and {parts[-1]}."
    for name, values, form in (("trend", trends, "+.2f"), ("level", levels, ".3g")):
        if len(set(values)) > 1:
            spread = f"Its {name} runs from {min(values):{form}} to {max(values):{form}}"
            [(choice, size), *_] = effects(found, attrgetter(name)).items() or [("", 0)]
            most = f", and --{choice.replace('_', '-')} moves it most, by {size:.2g} on average" if size else ""
            yield f"{spread}{most}."
        elif len(values) > 1:
            yield f"No choice moves its {name}, which is {values[0]:{form}}."


def _draw(subject: NetworkSubject, measure: str, found: Sequence[Specification], folder: Path) -> Path:
    # matplotlib is slow to import.
    from ghnet.publish.plots.curve import draw_curve

    folder.mkdir(parents=True, exist_ok=True)
    with atomic_write(path := folder / f"{subject.folder_name}_{measure}.png") as draft:
        draft.write_bytes(draw_curve(f"{subject.label}: {measure} under {counted(len(found), 'specification')}", found))
    return path
