"""Wiring `ghnet mentions` to a workspace."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from ghnet.cli.api_line import line
from ghnet.cli.marts import fresh_marts, freshen
from ghnet.cli.output import counted, say, warn
from ghnet.collect.github.client import Client
from ghnet.collect.papers import checking, files, hosts, xdd
from ghnet.collect.papers.service import NoAnswer
from ghnet.errors import GhnetError
from ghnet.periods import Period
from ghnet.queries import read_query
from ghnet.warehouse.base import Connection, Warehouse
from ghnet.warehouse.parts import MENTIONS

_NO_TEXT = "There is no text in {}. Run `ghnet mentions scan FILE` or `ghnet mentions search`."


@contextmanager
def mention_marts(warehouse: Warehouse) -> Iterator[Connection]:
    if not warehouse.exists():
        raise GhnetError(_NO_TEXT.format(warehouse))
    with fresh_marts(warehouse, MENTIONS) as connection:
        if not list(connection.query("select 1 from landing_snippets limit 1")):
            raise GhnetError(_NO_TEXT.format(warehouse))
        yield connection


def say_totals(connection: Connection) -> None:
    totals = connection.query("select * from host_mentions order by mentions desc, host").dicts()
    for row in totals:
        statuses = ("valid", "renamed", "not_found", "owner_only", "unchecked")
        parts = ", ".join(f"{row[status]:,} {status.replace('_', ' ')}" for status in statuses if row[status])
        say(f"{row['host']}: {counted(row['mentions'], 'mention')} ({parts}).")
    [(unread,)] = connection.query(read_query("ghnet.publish", "unread_answers"))
    if unread:
        say(f"Answers in a column of repositories that name none: {unread:,}.")
    if not totals:
        say("No repository is mentioned. For a column of names without addresses, scan it with --repo-column.")
    elif any(row["unchecked"] for row in totals):
        say("`ghnet mentions check` asks the hosts about those that are unchecked.")


def scan_files(warehouse: Warehouse, paths: Sequence[Path], columns: files.Columns) -> None:
    wanted, others = files.files_among(paths)
    if others:
        kinds = ", ".join(sorted({files.kind_of(file) or "no ending" for file in others}))
        warn(f"Passed over {counted(len(others), 'file')} ({kinds}). Name any that are text, and they are read.")
    # All are read before any lands, so that a bad one leaves the workspace as it was.
    with TemporaryDirectory() as folder:
        spools = {path: Path(folder, f"{at}.jsonl") for at, path in enumerate(wanted)}
        count = sum(files.spool(path, columns, to) for path, to in spools.items())
        with warehouse.workspace.writing(), warehouse.writing() as connection:
            warehouse.refuse_simulated(connection)
            files.land(connection, spools)
    say(f"Read {counted(count, 'text')} from {counted(len(spools), 'file')}. Next: ghnet mentions list")


def search_xdd(warehouse: Warehouse, terms: Sequence[str], period: Period, limit: int | None) -> None:
    service = xdd.xdd(line.wait)
    with warehouse.workspace.writing(), warehouse.writing() as connection, line.shown():
        warehouse.refuse_simulated(connection)
        for term in xdd.terms_left(connection, terms, period):
            try:
                done = xdd.search(service, connection, term, period, limit, line.show)
            except NoAnswer as fault:
                raise GhnetError(f"{fault}. What was read is kept, and the same command goes on from there.") from None
            say(f"{term}: {done.articles:,} of {counted(done.hits, 'article')}.")
            if not done.is_finished:
                say("The same command goes on from there.")
            elif done.articles < done.hits:
                warn(f"xDD counts {done.hits:,} articles for {term}, and twice gave fewer. Try it year by year.")


def forget_files(warehouse: Warehouse, paths: Sequence[Path]) -> None:
    if not warehouse.exists():
        raise GhnetError(_NO_TEXT.format(warehouse))
    with warehouse.workspace.writing(), warehouse.writing() as connection:
        count = files.forget(connection, paths)
    # The marts quote the text too.
    freshen(warehouse, MENTIONS)
    say(f"Removed the text of {counted(count, 'file')}.")


def check_hosts(warehouse: Warehouse, names: Sequence[str], reload: bool) -> None:
    if reload:
        with mention_marts(warehouse) as connection:
            asked = {name for (name,) in connection.query("select distinct host from landing_host_checks")}
        _ask_hosts(warehouse, {name: None for name in names if name in asked})
    with mention_marts(warehouse) as connection:
        queues = {name: queue for name, queue in checking.queued(connection).items() if name in names}
    _ask_hosts(warehouse, queues)
    if not queues and not reload:
        say("There is nothing to check.")


def _ask_hosts(warehouse: Warehouse, queues: Mapping[str, Sequence[checking.Waiting] | None]) -> None:
    """A host without a queue is asked again what it has answered."""
    faults = []
    for name, queue in queues.items():
        with warehouse.workspace.writing(), warehouse.writing() as connection, line.shown():
            try:
                host = _host(name, connection)
            except GhnetError as error:
                done = checking.Checked(fault=str(error))
            else:
                done = (
                    checking.check(host, connection, queue, line.show)
                    if queue
                    else checking.check_again(host, connection, line.show)
                )
        if counts := done.outcomes:
            near = f", and {counted(counts['suggested'], 'near name')} to suggest" * bool(counts["suggested"])
            asked = counted(counts["found"] + counts["not_found"], "name")
            say(f"{name}: asked about {asked}, and found {counts['found']:,}{near}.")
        faults += [f"{name}: {done.fault.rstrip('.')}."] if done.fault else []
    if faults:
        raise GhnetError("\n".join(["Not every name got an answer. The same command goes on with those.", *faults]))


def _host(name: str, connection: Connection) -> hosts.Host:
    if name == hosts.GitHub.name:
        return hosts.GitHub(Client(line.wait))
    if name == hosts.GitLab.name:
        return hosts.GitLab(line.wait)
    since = datetime.now(UTC).replace(tzinfo=None) - timedelta(hours=1)
    asked = connection.query(
        "select checked_at, is_searched from landing_host_checks where host = {{ host }}", host=name
    )
    return hosts.Bitbucket(line.wait, sum(1 + is_searched for at, is_searched in asked if at > since))
