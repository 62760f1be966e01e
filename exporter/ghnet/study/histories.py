"""Reading repositories' git histories."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

from msgspec import structs

from ghnet.collect.git.addresses import GitAddress, github_address, github_name, parse_address, parse_source, source_of
from ghnet.collect.git.clone import Clone
from ghnet.collect.git.pool import ClonePool, require_git
from ghnet.collect.git.processes import CloneLimits
from ghnet.collect.history import stored
from ghnet.collect.history.reader import HistoryReader, HistoryUpdate
from ghnet.errors import GhnetError
from ghnet.history_rows import HistoryReading
from ghnet.repository_names import parse_repository
from ghnet.study.command import Command
from ghnet.study.reports import HistoryReport, RepositoryHistory
from ghnet.study.wording import counted
from ghnet.warehouse.base import Connection

_USUAL_LIMITS = CloneLimits()


def read_named(
    command: Command, names: Sequence[str], path: str | None, jobs: int, max_size: int, timeout: float
) -> HistoryReport:
    """With no names: the study's repositories, else those that were read before."""
    names = names or command.workspace.settings().repositories or _read_before(command)
    if path is not None and len(set(map(parse_repository, names))) != 1:
        raise GhnetError("--path goes with one repository, as in: ghnet history owner/name --path FOLDER")
    if not names:
        raise GhnetError("Name the repositories to read, as in: ghnet history owner/name")
    source = None if path is None else parse_source(path)
    report = read_histories(command, names, source, jobs, CloneLimits(max_size, timeout))
    if len(report.failed) == len(report.repositories):
        raise GhnetError("No history was read. What was stored before is kept.")
    command.say("`ghnet status` shows the date of the last commit, and how many are linked to accounts.")
    return report


def read_histories(
    command: Command,
    names: Sequence[str],
    path: GitAddress | None = None,
    jobs: int = 4,
    limits: CloneLimits = _USUAL_LIMITS,
) -> HistoryReport:
    """Builds nothing. A repository that cannot be read gets a warning and is in `failed`, and no error is raised."""
    require_git()
    spelled = {parse_repository(name): github_name(name) or name for name in names}
    notes: dict[str, list[str]] = {}
    new_commits: dict[str, int] = {}
    readings: dict[str, HistoryReading] = {}

    def show(done: int, step: str) -> None:
        command.show(f"{done:,} of {counted(len(spelled), 'repository')} read. {step}", done / len(spelled))

    with command.holding() as scratch, command.warehouse.writing() as connection:
        tasks = _tasks(connection, HistoryReader(command.workspace.address_secret()), spelled, path)
        with closing(ClonePool(scratch, limits, jobs, show).read(tasks)) as updates:
            for update in updates:
                reading, key = update.reading, update.reading.name_key
                if update.rows:
                    stored.land_history(connection, update.rows, scratch)
                else:
                    stored.land_reading(connection, reading)
                readings[key], notes[key], new_commits[key] = reading, update.notes, update.new_commits
                if reading.reason:
                    command.warn(f"{reading.name} was not read ({reading.outcome}): {reading.reason}.")
        totals = stored.stored_totals(connection, list(spelled))
    found = [
        _summary(readings[key], totals.get(key, stored.HistoryTotals()), new_commits[key], notes[key])
        for key in spelled
    ]
    for one in found:
        if one.outcome == "read":
            counts = f"{counted(one.commits, 'commit')} ({one.new_commits:,} new) and {counted(one.changes, 'change')}"
            command.say(f"Read {one.name}: {counts} of files.")
            for note in one.notes:
                command.warn(f"{one.name}: {note}.")
    return HistoryReport(command.notices, found)


def _read_before(command: Command) -> list[str]:
    if not command.warehouse.exists():
        return []
    with command.reading() as connection:
        readings = stored.stored_readings(connection) if "landing_history_readings" in connection.tables() else {}
    return [reading.name for reading in readings.values() if reading.read_at]


def _tasks(
    connection: Connection, reader: HistoryReader, spelled: dict[str, str], path: GitAddress | None
) -> Iterator[tuple[GitAddress, Callable[[Clone], HistoryUpdate]]]:
    readings = stored.stored_readings(connection)
    # Those never read go first, so that a run that was cut off soon gets on.
    for key in sorted(spelled, key=lambda key: key in readings and readings[key].read_at is not None):
        before = readings.get(key) or HistoryReading(key, key)
        # Lists and settings hold names in lower case, which must not undo the capitals that were typed.
        before = before if spelled[key] == key else structs.replace(before, name=spelled[key])
        home = github_address(before.name)
        address = path or (parse_address(before.source) if before.source else home)
        source = None if source_of(address) == source_of(home) else source_of(address)
        changes = stored.stored_changes(connection, key) if before.head_sha else {}
        yield address, partial(reader.read, before, source, changes)


def _summary(reading: HistoryReading, totals: stored.HistoryTotals, new: int, notes: list[str]) -> RepositoryHistory:
    if totals.cut_commits:
        notes = [
            *notes,
            f"the clone is shallow, so the changes of {counted(totals.cut_commits, 'commit')} and all that came before "
            "are unknown. Run `git fetch --unshallow` in it, and read it again",
        ]
    if totals.oddly_dated:
        notes = [
            *notes,
            f"no wave takes {counted(totals.oddly_dated, 'commit')} dated 1970, in the future or not at all",
        ]
    return RepositoryHistory(reading.name, reading.outcome, reading.reason, totals.commits, new, totals.changes, notes)
