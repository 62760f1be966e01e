"""Wiring an export to a workspace, and reporting on it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ghnet.cli.marts import fresh_marts
from ghnet.cli.options import Where
from ghnet.cli.output import counted, listing, say, warn
from ghnet.publish.export import Summary, export
from ghnet.publish.options import ExportOptions
from ghnet.publish.repositories import find_repositories

_WHY_NO_TIE = {
    "self": "on the actor's own work",
    "bot": "by or to a bot (--bots keeps them)",
    "unknown_author": "on work whose author is unknown",
    "unknown_actor": "by a deleted or unknown account",
}


def export_networks(where: Where, names: Sequence[str], options: ExportOptions, out: Path) -> None:
    with fresh_marts(where) as connection:
        summaries = list(export(connection, find_repositories(connection, names), options, out))
    summaries.sort(key=lambda summary: summary.folder)
    listing(
        ("network", "wave", "start", "people", "ties", "coverage"),
        [
            (summary.folder.name, row.wave.number, row.wave.first, row.people, row.ties, str(row.coverage))
            for summary in summaries
            for row in summary.waves
        ],
    )
    _report(summaries, options, out)


def _report(summaries: Sequence[Summary], options: ExportOptions, out: Path) -> None:
    acts: Counter[str] = Counter()
    for summary in summaries:
        acts.update(summary.outcomes)
    reasons = {why: acts[name] for name, why in _WHY_NO_TIE.items() if not (name == "bot" and options.bots)}
    left_out = sum(reasons.values())
    made = f"{acts.total() - left_out:,} of {counted(acts.total(), 'act')} made ties."
    say(f"{made} The others were:" if left_out else made)
    for why, number in reasons.items():
        if number:
            say(f"{number:>9,} {why}")
    if 4 * acts["unknown_author"] > acts.total():
        warn("many authors are unknown. Loading earlier months finds the openers of older threads.")
    if lost := max(summary.records_lost for summary in summaries):
        warn(f"the period's files lost {counted(lost, 'damaged record')}; manifest.json names them.")
    if gaps := sum(row.coverage.is_gap for summary in summaries for row in summary.waves):
        warn(f"under half of the hours are usable in {counted(gaps, 'wave')}, which may only look quiet.")
    waves = counted(len(summaries[0].waves), "wave")
    if len(summaries) == 1:
        say(f"Wrote {waves} of {counted(summaries[0].nodes, 'node')} to {summaries[0].folder}")
    else:
        say(f"Wrote {waves} for each of {len(summaries):,} repositories to {out}")
