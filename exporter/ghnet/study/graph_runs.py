"""Keeping rankings and partitions stored and fresh."""

from collections.abc import Sequence

from ghnet.compute.runs import RunRequest, StoredRun, removal, stale_runs, work_out
from ghnet.compute.selecting import NothingThere
from ghnet.errors import GhnetError
from ghnet.publish.graph.caveats import unfinished_crawls
from ghnet.study.command import Command
from ghnet.warehouse.base import Change
from ghnet.warehouse.parts import GRAPH


def stored(command: Command, request: RunRequest) -> StoredRun:
    """Works it out unless it is stored and fresh."""
    with command.fresh_marts(GRAPH) as connection, command.working():
        command.show(f"Working out {request.key}")
        try:
            outcome = work_out(connection, request)
        except NothingThere as error:
            raise NothingThere(" ".join([str(error), *unfinished_crawls(connection)])) from None
    _apply(command, outcome.changes)
    return outcome.run


def refresh_runs(command: Command) -> None:
    """The marts must be fresh."""
    with command.reading() as connection:
        stale = stale_runs(connection)
    for run in stale:
        command.say(f"The marts have changed: working out {run.run_key} again.")
        with command.reading() as connection:
            try:
                changes = work_out(connection, run.asked).changes
            except GhnetError as error:
                command.warn(f"It is no longer stored. {error}")
                changes = removal(run.run_key)
        _apply(command, changes)


def _apply(command: Command, changes: Sequence[Change]) -> None:
    if changes:
        with command.writing() as connection:
            connection.apply(changes)
