"""The commands that list what the marts hold, and the one that builds them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.inputs.identities import address_key
from ghnet.inputs.periods import Period
from ghnet.network.histories import stored_histories
from ghnet.network.series import COLUMNS, TYPES, monthly_series
from ghnet.options.shared import Top
from ghnet.publish.event_stream import check_destination, event_stream, write_events
from ghnet.study.cohorts import repositories_of, resolved
from ghnet.study.command import Command
from ghnet.study.graphs import refresh_runs
from ghnet.study.listings.status import status_rows
from ghnet.study.messages.histories import report_linked_histories
from ghnet.study.messages.wording import counted
from ghnet.study.reports import CommandReport, Listing
from ghnet.study.stored_rows import StoredRows
from ghnet.warehouse.dbt_manifest import dbt_manifest
from ghnet.warehouse.parts import PARTS
from ghnet.warehouse.similar_names import refuse_unknown_tables
from ghnet.workspace.disk import atomic_write


def build(command: Command, full_refresh: bool) -> CommandReport:
    command.build(full_refresh=full_refresh)
    refresh_runs(command)
    command.say("The marts are up to date.")
    return CommandReport(command.notices)


def status(command: Command) -> Listing:
    columns = ("section", "item", "value")
    if command.warehouse.exists():
        with command.fresh_marts() as connection:
            typed = _addresses_by_key(command)
            found = ((section, typed.get(item, item), value) for section, item, value in status_rows(connection))
            return Listing(command.notices, command.table(columns, found))
    rows = command.table(columns, [("loaded", "files", 0)])
    command.say(command.nothing_loaded())
    return Listing(command.notices, rows)


def _addresses_by_key(command: Command) -> dict[str, str]:
    """Those in ghnet.toml, which the warehouse knows only by their keys."""
    workspace = command.workspace
    return {
        address_key(workspace.address_secret(), text): text for text in workspace.settings().identities if "@" in text
    }


def sql(command: Command, query: str, parameters: Mapping[str, object]) -> Listing:
    if not command.warehouse.exists():
        raise GhnetError(command.nothing_loaded())
    graph, is_read_only = dbt_manifest(command.warehouse.target).graph, command.workspace.is_read_only
    with command.reading() as connection:
        refuse_unknown_tables(connection, graph, query)
    # A query that names no mart, such as `show tables`, may mean any.
    command.freshen(*(graph.named_in(query) or (() if is_read_only else PARTS)))
    if re.search(r"\b(influence|communities)\b", query, re.IGNORECASE) and not is_read_only:
        refresh_runs(command)
    with command.reading() as connection:
        result = connection.user_query(query, parameters)
        return Listing(command.notices, command.table(result.columns, result.rows, result.types))


def series(command: Command, asked: Sequence[str] | Top, period: Period, bots: bool, sheets: Path | None) -> Listing:
    choice, written = resolved(command, asked), []
    with command.fresh_marts() as connection:
        repositories = repositories_of(command, connection, choice, needs_acts=False, with_histories=True)
        found = list(monthly_series(connection, repositories, period, bots))
        stored = stored_histories(connection) if any(r.history_key for r in repositories) else {}
        note = " (simulated data)" if "simulated" in connection.state() else ""
    if sheets:
        # matplotlib takes longer to import than the series take to read.
        from ghnet.publish.plots.series import draw_series

        sheets.mkdir(parents=True, exist_ok=True)
        for repository, rows in found:
            written.append(sheets / f"{repository.folder}_series.png")
            with atomic_write(written[-1]) as draft:
                draft.write_bytes(draw_series(repository.label + note, rows))
        command.say(f"Drew {counted(len(found), 'sheet')} in {sheets}")
    months = command.table(COLUMNS, [row for _, rows in found for row in rows], TYPES)
    report_linked_histories(command, [stored[r.key] for r in repositories if r.history_key], period.last)
    return Listing(command.notices, months, written=written)


def events(command: Command, asked: Sequence[str] | Top, period: Period, out: Path | None) -> Listing:
    if out:
        check_destination(out)
    choice = resolved(command, asked)
    with command.fresh_marts() as connection:
        stream = event_stream(connection, repositories_of(command, connection, choice, needs_acts=False), period)
        if (first := next(stream.rows, None)) is None:
            raise GhnetError("No loaded event is in that period. `ghnet status` shows what is loaded.")
        stream = replace(stream, rows=chain([first], stream.rows))
        if not out:
            return Listing(command.notices, command.table(stream.columns, stream.rows, stream.types))
        write_events(stream, out)
    command.say(f"Wrote {out}")
    return Listing(command.notices, StoredRows(stream.columns, ()), written=[out])
