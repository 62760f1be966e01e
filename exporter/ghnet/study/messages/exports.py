"""What an export tells the user."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from ghnet.network.findings import Summary
from ghnet.network.wave_quality import WHY_UNPLACED
from ghnet.options import CONTEXTS, HISTORY_RULES, KINDS, RULES, ExportOptions, Nodes
from ghnet.study.command import Command
from ghnet.study.messages.attributes import report_attributes
from ghnet.study.messages.histories import report_commits, report_histories
from ghnet.study.messages.hub_files import report_hub_files
from ghnet.study.messages.threads import report_threads
from ghnet.study.messages.wording import NAMED_AT_MOST, counted, listed
from ghnet.study.stored_rows import StoredRows

_WHY_NO_TIE = {
    "self": "on the actor's own work",
    "bot": "by or to a bot (--bots keeps them)",
    "unknown_author": "on work whose author is unknown",
    "unknown_actor": "by a deleted or unknown account",
}
_WHY_OTHERWISE = {
    "reply": ["closes", "messages with nobody else known to answer"],
    "thread": ["alone on their thread in the wave"],
    Nodes.ARTIFACTS: ["on an unknown thread"],
    Nodes.BOTH: ["on an unknown thread"],
    Nodes.REPOSITORIES: [],
}


def report_export(command: Command, summaries: Sequence[Summary], options: ExportOptions, out: Path) -> StoredRows:
    columns = ["network", "wave", "start", options.actors, "ties", "jaccard", "coverage", "caveats"]
    if options.is_layered:
        columns.append("rule")
    wave_rows = (
        (
            summary.folder.name,
            q.wave.number,
            q.wave.first,
            t.people,
            t.ties,
            t.jaccard,
            str(q.coverage),
            q.caveats,
            rule,
        )
        for summary in summaries
        for rule in options.ties
        for q, t in summary.measured.waves(rule)
    )
    rows = command.table(columns, [row[: len(columns)] for row in wave_rows])
    report_caveats(command, summaries, options)
    fewest, most = (extreme(len(summary.waves) for summary in summaries) for extreme in (min, max))
    waves = counted(most, "wave") if fewest == most else f"{fewest:,} to {most:,} waves"
    if len(summaries) == 1:
        command.say(f"Wrote {waves} of {counted(summaries[0].nodes, 'node')} to {summaries[0].folder}")
    else:
        command.say(f"Wrote {waves} for each of {len(summaries):,} repositories to {out}")
    return rows


def report_caveats(command: Command, summaries: Sequence[Summary], options: ExportOptions) -> None:
    _report_period(command, summaries)
    if options.nodes == Nodes.REPOSITORIES and (idle := summaries[0].repositories - summaries[0].nodes):
        command.say(f"Left out {counted(idle, 'repository')} to which nobody in the network contributed in the period.")
    if options.uses_events:
        _report_acts(command, summaries, options)
    if options.uses_history:
        report_commits(command, summaries, options)
        report_hub_files(command, summaries, options)
    _report_gaps(command, summaries, options)
    _report_measures(command, summaries, options, with_scores=True)


def report_measured(command: Command, summaries: Sequence[Summary], options: ExportOptions, with_scores: bool) -> None:
    _report_period(command, summaries)
    _report_gaps(command, summaries, options)
    _report_measures(command, summaries, options, with_scores)


def _report_measures(command: Command, summaries: Sequence[Summary], options: ExportOptions, with_scores: bool) -> None:
    if gaps := sum(quality.verdict.is_gap for summary in summaries for quality in summary.measured.qualities):
        command.say(f"Measures are left empty in {counted(gaps, 'wave')} with a gap.")
    if with_scores and (large := sum(len(summary.with_betweenness) < len(options.ties) for summary in summaries)):
        where = "this network" if len(summaries) == 1 else counted(large, "network")
        command.say(f"Betweenness is left empty where it would take long, in {where}. --betweenness works it out.")
    for rule in (rule for rule in options.ties if options.directed and not options.has_direction(rule)):
        how = "and are in the GraphML once each way" if options.is_graph_directed else "so the network has none"
        command.say(f"Ties under `{rule}` have no direction, {how}.")


def _report_period(command: Command, summaries: Sequence[Summary]) -> None:
    """What holds for only some of the networks is said with their names."""
    said = defaultdict[str, list[str]](list)
    for summary in summaries:
        for wave in summary.waves_left_out:
            option = f"--to {wave.last}" if wave.number else f"--from {wave.first}"
            text = f"Left out the wave of {wave}, which has only {wave.length} loaded. {option} includes it."
            said[text].append(summary.folder.name)
        for wave in (quality.wave for quality in summary.measured.qualities if quality.wave.is_cut_short):
            said[f"Wave {wave.number} is cut short: it has {wave.length}."].append(summary.folder.name)
    for text, names in islice(said.items(), NAMED_AT_MOST):
        command.say(text if len(names) == len(summaries) else f"{listed(names)}: {text}")
    if len(said) > NAMED_AT_MOST:
        command.say("More networks have a wave that is cut short or left out.")


def _report_gaps(command: Command, summaries: Sequence[Summary], options: ExportOptions) -> None:
    qualities = [quality for summary in summaries for quality, _ in summary.waves]
    if lost := max(summary.records_lost for summary in summaries):
        command.warn(f"the period's files lost {counted(lost, 'damaged record')}; `ghnet status` names them.")
    if gaps := sum(quality.coverage.lacks_hours for quality in qualities):
        command.warn(f"under half of the hours are usable in {counted(gaps, 'wave')}, which may only look quiet.")
    for context, gaps in Counter(context for quality in qualities for context in quality.coverage.switched_off).items():
        others = ",".join(other for other in CONTEXTS if other != context)
        command.warn(
            f"the {context} layer is missing in {counted(gaps, 'wave')}: it was switched off when the repository was "
            "synced, or is not in its backup. "
            f"Load the archive for that time, or measure the other layers with --kinds {others}."
        )
    if omitted := sum(summary.parts_not_fetched for summary in summaries):
        command.warn(f"a sync or backup did not get {counted(omitted, 'part')} in full; `ghnet status` names them.")
    if gaps := sum(quality.verdict.lacks_authors for quality in qualities):
        command.warn(f"most authors are unknown in {counted(gaps, 'wave')}, which may only look quiet.")
    if unplaced := sum(quality.verdict.messages_unplaced or 0 for summary in summaries for quality in summary.totals):
        command.warn(f"reply ties lack {counted(unplaced, 'message')}, as whom they answer is unknown. {WHY_UNPLACED}")
    missing = Counter(layer for quality in qualities for layer in quality.verdict.layers_without_authors.split())
    for layer in CONTEXTS if options.has_rules else ():
        if missing[layer]:
            command.say(
                f"The {layer} layer is missing in {counted(missing[layer], 'wave')}: none of its authors is known."
            )
    if saved := sum(quality.verdict.lacks_commits for quality in qualities):
        command.say(f"The commit layer is missing in {counted(saved, 'wave')}: a backup has no comments on commits.")
    report_threads(command, summaries)
    report_histories(command, summaries, options)
    report_attributes(command, summaries, options)
    if options.pseudonymise and options.with_events:
        command.warn(
            "the times in events.csv and composition.txt give the pseudonyms away. Share an export without them."
        )
    elif options.hides_counts:
        left_out = "Exact counts of commits, events and pull requests are left empty"
        command.warn(
            "pseudonyms are not anonymity. The waves in which someone is active can name them, and whoever builds "
            f"this network from public data can name nearly everyone. {left_out}"
            f"{', and the ties to files have no weights' if options.hides_weights else ''}."
        )


def _report_acts(command: Command, summaries: Sequence[Summary], options: ExportOptions) -> None:
    acts: Counter[str] = Counter()
    for summary in summaries:
        acts.update(summary.outcomes)
    for rule in (rule for rule in options.ties if rule not in HISTORY_RULES):
        _report_rule(command, acts, sum(summary.acts_by_rule[rule] for summary in summaries), options, rule)
    if options.has_rules and 4 * acts["unknown_author"] > acts.total():
        command.warn("many authors are unknown. Earlier months may name them, and so may GitHub (`ghnet enrich`).")


def _report_rule(command: Command, acts: Counter[str], exported: int, options: ExportOptions, rule: str) -> None:
    if options.has_rules and rule == "author":
        reasons = {why: acts[name] for name, why in _WHY_NO_TIE.items() if not (name == "bot" and options.bots)}
        causes = []
    else:
        reasons = {_WHY_NO_TIE["unknown_actor"]: acts["unknown_actor"]}
        causes = [*_WHY_OTHERWISE[rule if options.has_rules else options.nodes]]
        if not options.bots:
            causes.append("by a bot")
    if len(options.act_kinds) < len(KINDS):
        causes.append("left out by --kinds")
    if options.active_only:
        causes.append("left out by --active-only")
    if options.nodes == Nodes.ORGANISATIONS:
        causes.append("within an organisation or with an unknown one")
    if options.min_waves > 1:
        causes.append("left out by --min-waves")
    reasons[", or ".join(causes)] = acts.total() - exported - sum(reasons.values())
    named = "" if options.ties == RULES[:1] else f"{rule} "
    did = f"link people to the {options.actors}" if options.is_projection else f"made {named}ties"
    made = f"{exported:,} of {counted(acts.total(), 'act')} {did}."
    command.say(f"{made} The others were:" if exported < acts.total() else made)
    for why, number in reasons.items():
        if number:
            command.say(f"{number:>9,} {why}")
