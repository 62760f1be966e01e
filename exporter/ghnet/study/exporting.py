"""Networks over time, as files or in memory."""

import hmac
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.network.bot_guesses import BotGuesses, find_bot_guesses
from ghnet.network.findings import Summary
from ghnet.network.network_queries import NetworkQueries
from ghnet.network.repositories import Repository
from ghnet.network.waves import refuse_impossible_waves
from ghnet.options import ExportOptions
from ghnet.options.shared import Top
from ghnet.publish.export import export
from ghnet.publish.export_size import gigabytes
from ghnet.publish.folder import check_folder
from ghnet.study.cohorts import repositories_of, resolved
from ghnet.study.command import Command
from ghnet.study.listings.ranking import Ranking
from ghnet.study.messages.bots import report_bots
from ghnet.study.messages.exports import report_export
from ghnet.study.reports import ExportReport
from ghnet.warehouse.base import Connection
from ghnet.warehouse.parts import EXPORT
from ghnet.workspace.disk import atomic_write
from ghnet.workspace.folder import PSEUDONYM_KEY
from ghnet.workspace.path_patterns import refuse_unknown_groups

Choice = Sequence[str] | Top | Ranking

_LARGE_BYTES = 10**9


@dataclass(frozen=True)
class NetworkSource:
    connection: Connection
    repositories: list[Repository]
    options: ExportOptions
    """With the attributes that ghnet.toml names, unless others were given."""
    secret: bytes
    """The key of the pseudonyms."""
    about: Mapping[str, object]
    """What the manifest says of the choice."""

    def bot_guesses(self, summaries: Sequence[Summary]) -> BotGuesses:
        waves = {summary.key: [quality.wave for quality in summary.totals] for summary in summaries}
        return find_bot_guesses(NetworkQueries(self.connection, self.repositories, self.options, waves))


def export_networks(command: Command, choice: Choice, options: ExportOptions, out: Path) -> ExportReport:
    def announce(size: int) -> None:
        if size >= _LARGE_BYTES:
            command.say(f"This export writes about {gigabytes(size)}.")

    check_before_work(options, out)
    with opened(command, choice, options) as source:
        options = source.options
        keep_files(command, options)
        written = export(source.connection, source.repositories, options, out, source.secret, source.about, announce)
        summaries = sorted(written, key=lambda summary: summary.folder)
        guesses = source.bot_guesses(summaries)
    rows = report_export(command, summaries, options, out)
    report_bots(command, guesses)
    return ExportReport(command.notices, rows, summaries, guesses, written=[summary.folder for summary in summaries])


@contextmanager
def opened(command: Command, choice: Choice, options: ExportOptions) -> Iterator[NetworkSource]:
    """Builds the marts if they are stale."""
    settings = command.workspace.settings()
    refuse_unknown_groups(options.leave_out, settings.paths)
    options = replace(options, attributes=options.attributes or settings.attribute_sheet())
    choice = resolved(command, choice)
    with command.fresh_marts(EXPORT) as connection:
        repositories = repositories_of(
            command, connection, choice, needs_acts=True, with_histories=options.uses_history
        )
        secret = _pseudonym_secret(command) if options.pseudonymise else b""
        about = {"cohort": choice.description} if isinstance(choice, Ranking) else {}
        yield NetworkSource(connection, repositories, options, secret, about)


def keep_files(command: Command, options: ExportOptions) -> None:
    for file in () if command.workspace.is_read_only else (options.attributes, options.around):
        if file and file.sha256 and not (copy := command.workspace.copy_of(file.sha256)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            with atomic_write(copy) as draft:
                shutil.copyfile(file.path, draft)


def _pseudonym_secret(command: Command) -> bytes:
    """Made on first use and then kept, so that a person has one pseudonym in every export of the study."""
    workspace = command.workspace
    path, check = workspace.root / PSEUDONYM_KEY, workspace.root / "pseudonym.check"
    secret = workspace.stored_secret(PSEUDONYM_KEY)
    if check.exists() and (not secret or check.read_bytes().strip() != _check_of(secret)):
        raise GhnetError(
            f"{path} is {'not the key of earlier exports' if secret else 'missing'}, so everyone would get a second "
            f"pseudonym. Restore it, or delete {check} to go on with new pseudonyms."
        )
    if not secret:
        with command.holding():
            secret = workspace.secret(PSEUDONYM_KEY)
        command.say(f"Made {path}. Keep it, and keep it private. Its pseudonyms match those of no earlier export.")
    if not check.exists() and not workspace.is_read_only:
        with atomic_write(check) as draft:
            draft.write_bytes(_check_of(secret) + b"\n")
    return secret


def _check_of(secret: bytes) -> bytes:
    """It tells one key from another, and gives neither away."""
    return hmac.digest(secret, b"check", "sha256").hex().encode()


def check_before_work(options: ExportOptions, out: Path) -> None:
    """Refuses what can be refused before any download or build."""
    check_folder(out)
    refuse_impossible_waves(options)
