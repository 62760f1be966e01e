"""Networks over time, as files or in memory."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ghnet.errors import GhnetError, plain_errors
from ghnet.publish.bot_guesses import find_bot_guesses
from ghnet.publish.export import export, read_networks
from ghnet.publish.folder import check_folder
from ghnet.publish.manifest import exported_acts
from ghnet.publish.options import ExportOptions
from ghnet.publish.ranking import Ranking
from ghnet.publish.repositories import Repository
from ghnet.publish.study_network import StudyNetwork, Summary
from ghnet.publish.waves import refuse_impossible_waves
from ghnet.study.bot_notices import report_bots
from ghnet.study.cohorts import repositories_of, resolved
from ghnet.study.command import Command
from ghnet.study.export_notices import report_caveats, report_export
from ghnet.study.options import AnyPath, Top, as_path
from ghnet.study.reports import ExportReport, NetworkList
from ghnet.warehouse.base import Connection

Choice = Sequence[str] | Top | Ranking


def export_networks(command: Command, choice: Choice, options: ExportOptions, out: Path) -> ExportReport:
    check_before_work(options, out)
    with _opened(command, choice, options) as (connection, repositories, secret, about):
        summaries = sorted(export(connection, repositories, options, out, secret, about), key=lambda s: s.folder)
        guesses = find_bot_guesses(connection, repositories, options, [q.wave for q, _ in summaries[0].waves])
    rows = report_export(command, summaries, options, out)
    report_bots(command, guesses)
    return ExportReport(command.notices, rows, summaries, guesses, written=[summary.folder for summary in summaries])


def networks(command: Command, choice: Choice, options: ExportOptions) -> NetworkList:
    refuse_impossible_waves(options)
    with _opened(command, choice, options) as (connection, repositories, secret, about):
        found = [_HandedOut(**vars(read)) for read in read_networks(connection, repositories, options, secret, about)]
        guesses = find_bot_guesses(connection, repositories, options, [q.wave for q, _ in found[0].waves])
    report_caveats(command, [network.summary() for network in found], options)
    report_bots(command, guesses)
    return NetworkList(command.notices, found)


class _HandedOut(StudyNetwork):
    """It is written after the command has ended, so it makes its own errors plain."""

    def write(self, out: AnyPath) -> Summary:
        with plain_errors():
            return super().write(as_path(out))

    def summary(self) -> Summary:
        nodes, acts, lost = len(self.content.nodes), exported_acts(self.content), self.inputs.lost_in_period
        return Summary(
            Path(self.subject.folder_name), nodes, self.waves, self.waves_left_out, self.outcomes, acts, lost
        )


@contextmanager
def _opened(
    command: Command, choice: Choice, options: ExportOptions
) -> Iterator[tuple[Connection, list[Repository], bytes, Mapping[str, object]]]:
    """Yields fresh marts, the repositories, the key of the pseudonyms, and what the manifest says of the choice."""
    choice = resolved(command, choice)
    with command.fresh_marts() as connection:
        repositories = repositories_of(command, connection, choice, needs_acts=True)
        secret = _pseudonym_secret(command) if options.pseudonymise else b""
        yield connection, repositories, secret, {"cohort": choice.description} if isinstance(choice, Ranking) else {}


def _pseudonym_secret(command: Command) -> bytes:
    """Made on first use and then kept, so that a person has one pseudonym in every export of the study."""
    path = command.workspace.root / "pseudonym.key"
    if not path.exists():
        with command.holding() as scratch:
            draft = scratch / path.name
            draft.touch(0o600)
            draft.write_text(f"{secrets.token_hex(32)}\n", encoding="ascii")
            if not path.exists():
                draft.rename(path)
    if len(secret := path.read_bytes().strip()) < 32:
        raise GhnetError(f"{path} is too short to be a key. Restore it, or delete it to get new pseudonyms.")
    return secret


def check_before_work(options: ExportOptions, out: Path) -> None:
    """Refuses what can be refused before any download or build."""
    check_folder(out)
    refuse_impossible_waves(options)
