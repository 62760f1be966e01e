"""Wiring an export to a workspace."""

from collections.abc import Sequence
from pathlib import Path

from ghnet.cli.bot_report import report_bots
from ghnet.cli.choosing import Top
from ghnet.cli.export_report import report
from ghnet.cli.marts import fresh_marts
from ghnet.publish.bot_guesses import find_bot_guesses
from ghnet.publish.export import export
from ghnet.publish.folder import check_folder
from ghnet.publish.options import ExportOptions
from ghnet.publish.ranking import Ranking
from ghnet.publish.repositories import Repository, find_repositories
from ghnet.publish.waves import refuse_impossible_waves
from ghnet.warehouse.base import Connection, Warehouse

Choice = Sequence[str] | Top | Ranking


def resolved(warehouse: Warehouse, choice: Choice) -> Sequence[str] | Ranking:
    if not isinstance(choice, Top):
        return choice
    from ghnet.cli.cohorts import loaded_ranking

    return loaded_ranking(warehouse, choice)


def repositories_of(
    connection: Connection, choice: Sequence[str] | Ranking, needs_acts: bool, is_quiet: bool = False
) -> list[Repository]:
    if not isinstance(choice, Ranking):
        return find_repositories(connection, choice, needs_acts)
    from ghnet.cli.cohorts import cohort_repositories

    return cohort_repositories(connection, choice, is_quiet)


def export_networks(warehouse: Warehouse, choice: Choice, options: ExportOptions, out: Path) -> None:
    check_before_work(options, out)
    choice = resolved(warehouse, choice)
    with fresh_marts(warehouse) as connection:
        repositories = repositories_of(connection, choice, needs_acts=True)
        secret = warehouse.workspace.pseudonym_secret() if options.pseudonymise else b""
        about = {"cohort": choice.description} if isinstance(choice, Ranking) else {}
        summaries = list(export(connection, repositories, options, out, secret, about))
        waves = [quality.wave for quality, _ in summaries[0].waves]
        guesses = find_bot_guesses(connection, repositories, options, waves)
    report(sorted(summaries, key=lambda summary: summary.folder), options, out)
    report_bots(guesses, warehouse)


def check_before_work(options: ExportOptions, out: Path) -> None:
    """Refuses what can be refused before any download or build."""
    check_folder(out)
    refuse_impossible_waves(options)
