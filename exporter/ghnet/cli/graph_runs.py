"""Wiring rankings and partitions to a workspace."""

from collections.abc import Sequence

from ghnet.cli.marts import fresh_marts
from ghnet.cli.output import say, stderr, warn
from ghnet.compute.runs import Request, Run, removal, stale_runs, work_out
from ghnet.compute.selecting import NothingThere
from ghnet.errors import GhnetError
from ghnet.publish.graph.caveats import unfinished_crawls
from ghnet.warehouse.base import Change, Warehouse
from ghnet.warehouse.parts import GRAPH


def stored(warehouse: Warehouse, request: Request) -> Run:
    """Works it out unless it is stored and fresh."""
    with fresh_marts(warehouse, GRAPH) as connection, stderr.status(f"Working out {request.key}"):
        try:
            outcome = work_out(connection, request)
        except NothingThere as error:
            raise NothingThere(" ".join([str(error), *unfinished_crawls(connection)])) from None
    _apply(warehouse, outcome.changes)
    return outcome.run


def refresh_runs(warehouse: Warehouse) -> None:
    """The marts must be fresh."""
    with warehouse.reading() as connection:
        stale = stale_runs(connection)
    for run in stale:
        say(f"The marts have changed: working out {run.run_key} again.")
        with warehouse.reading() as connection:
            try:
                changes = work_out(connection, run.asked).changes
            except GhnetError as error:
                warn(f"It is no longer stored. {error}")
                changes = removal(run.run_key)
        _apply(warehouse, changes)


def _apply(warehouse: Warehouse, changes: Sequence[Change]) -> None:
    if changes:
        with warehouse.workspace.writing(), warehouse.writing() as connection:
            connection.apply(changes)
