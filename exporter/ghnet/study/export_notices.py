"""What an export tells the user."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from ghnet.publish.options import CONTEXTS, ExportOptions, Nodes, Unit
from ghnet.publish.study_network import Summary
from ghnet.publish.turnover import STABLE_JACCARD
from ghnet.study.command import Command
from ghnet.study.stored_rows import StoredRows
from ghnet.study.wording import counted

_WHY_NO_TIE = {
    "self": "on the actor's own work",
    "bot": "by or to a bot (--bots keeps them)",
    "unknown_author": "on work whose author is unknown",
    "unknown_actor": "by a deleted or unknown account",
}


def report_export(command: Command, summaries: Sequence[Summary], options: ExportOptions, out: Path) -> StoredRows:
    actors = "artifacts" if options.nodes == Nodes.ARTIFACTS else "people"
    rows = command.table(
        ("network", "wave", "start", actors, "ties", "jaccard", "coverage", "caveats"),
        [
            (summary.folder.name, q.wave.number, q.wave.first, t.people, t.ties, t.jaccard, str(q.coverage), q.caveats)
            for summary in summaries
            for q, t in summary.waves
        ],
    )
    report_caveats(command, summaries, options)
    waves = counted(len(summaries[0].waves), "wave")
    if len(summaries) == 1:
        command.say(f"Wrote {waves} of {counted(summaries[0].nodes, 'node')} to {summaries[0].folder}")
    else:
        command.say(f"Wrote {waves} for each of {len(summaries):,} repositories to {out}")
    return rows


def report_caveats(command: Command, summaries: Sequence[Summary], options: ExportOptions) -> None:
    _report_period(command, summaries[0])
    _report_acts(command, summaries, options)
    _report_gaps(command, summaries, options)
    _report_stability(command, summaries, options)


def _report_period(command: Command, summary: Summary) -> None:
    """All networks of an export have the same waves."""
    for wave in summary.waves_left_out:
        option = f"--to {wave.last}" if wave.number else f"--from {wave.first}"
        command.say(f"Left out the wave of {wave}, which has only {wave.length} loaded. {option} includes it.")
    for quality, _ in summary.waves:
        if quality.is_cut_short:
            command.say(f"Wave {quality.wave.number} is cut short: it has {quality.wave.length}.")


def _report_gaps(command: Command, summaries: Sequence[Summary], options: ExportOptions) -> None:
    qualities = [quality for summary in summaries for quality, _ in summary.waves]
    if lost := max(summary.records_lost for summary in summaries):
        command.warn(f"the period's files lost {counted(lost, 'damaged record')}; `ghnet status` names them.")
    if gaps := sum(quality.coverage.is_gap for quality in qualities):
        command.warn(f"under half of the hours are usable in {counted(gaps, 'wave')}, which may only look quiet.")
    if gaps := sum(quality.lacks_authors for quality in qualities):
        command.warn(f"most authors are unknown in {counted(gaps, 'wave')}, which may only look quiet.")
    missing = Counter(layer for quality in qualities for layer in quality.acts.missing_layers.split())
    for layer in CONTEXTS if options.nodes == Nodes.DEVELOPERS else ():
        if missing[layer]:
            command.say(
                f"The {layer} layer is missing in {counted(missing[layer], 'wave')}: none of its authors is known."
            )
    if options.pseudonymise and options.with_events:
        command.warn(
            "the times in events.csv and composition.txt give the pseudonyms away. Share an export without them."
        )


def _report_acts(command: Command, summaries: Sequence[Summary], options: ExportOptions) -> None:
    acts: Counter[str] = Counter()
    for summary in summaries:
        acts.update(summary.outcomes)
    exported = sum(summary.acts_exported for summary in summaries)
    if options.nodes == Nodes.DEVELOPERS:
        reasons = {why: acts[name] for name, why in _WHY_NO_TIE.items() if not (name == "bot" and options.bots)}
        rest = "left out by --kinds or --min-waves"
    else:
        reasons = {_WHY_NO_TIE["unknown_actor"]: acts["unknown_actor"]}
        rest = "by a bot, on an unknown thread, or left out by --kinds or --min-waves"
    reasons[rest] = acts.total() - exported - sum(reasons.values())
    made = f"{exported:,} of {counted(acts.total(), 'act')} made ties."
    command.say(f"{made} The others were:" if exported < acts.total() else made)
    for why, number in reasons.items():
        if number:
            command.say(f"{number:>9,} {why}")
    if options.nodes == Nodes.DEVELOPERS and 4 * acts["unknown_author"] > acts.total():
        command.warn("many authors are unknown. Earlier months may name them, and so may GitHub (`ghnet enrich`).")


def _report_stability(command: Command, summaries: Sequence[Summary], options: ExportOptions) -> None:
    values = [found.jaccard for summary in summaries for _, found in summary.waves if found.jaccard is not None]
    low = sum(value < STABLE_JACCARD for value in values)
    if not low or options.cumulative or options.every is None:
        return
    longer = list(Unit)[list(Unit).index(options.every) + 1 :]
    remedies = [f"longer waves (--every {unit})" for unit in longer[:1]]
    if options.min_waves < len(summaries[0].waves):
        remedies.append(f"only the regulars (--min-waves {options.min_waves + 1})")
    if options.nodes != Nodes.DEVELOPERS:
        remedies = ["--nodes developers, since few threads last from one wave to the next"]
    command.say(
        f"Jaccard is under {STABLE_JACCARD} in {low:,} of {counted(len(values), 'step')} "
        f"(median {median(values):.2f}), and RSiena wants about {STABLE_JACCARD}. "
        f"Try {' or '.join(remedies) or 'a steadier period'}."
    )
