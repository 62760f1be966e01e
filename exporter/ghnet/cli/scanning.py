"""Loading from GH Archive's public BigQuery tables: the price first, then the scan."""

from datetime import UTC, date, datetime, timedelta

from ghnet.cli.load_options import LoadOptions
from ghnet.cli.output import counted, listed, say, warn
from ghnet.errors import GhnetError
from ghnet.periods import ARCHIVE_START
from ghnet.settings import add_repositories
from ghnet.warehouse.archive_scan import ArchiveScan, Quote
from ghnet.warehouse.base import Warehouse
from ghnet.warehouse.bigquery import BigQueryWarehouse

_DOLLARS_PER_TIB = 6.25


def scan_archive(warehouse: Warehouse, options: LoadOptions) -> list[str]:
    """Returns the names that were never seen."""
    assert isinstance(warehouse, BigQueryWarehouse)
    names, period = options.repositories, options.period
    if not (period.first and period.last):
        raise GhnetError("Give both --from and --to: they decide how much BigQuery scans, and so the bill.")
    workspace = warehouse.workspace
    study = (
        list(dict.fromkeys([*workspace.settings().repositories, *names, *options.ids])) if names or options.ids else []
    )
    scan = ArchiveScan(warehouse, study, period.first, period.last, options.reload, options.forks_only)
    with workspace.writing():
        quote = scan.quote()
        _report(quote, period.first, period.last)
        if quote.most_bytes > warehouse.access.budget_bytes:
            raise GhnetError(
                f"That is over the budget of {_size(warehouse.access.budget_bytes)}, so nothing was scanned. "
                "Shorten the period, or raise GHNET_BIGQUERY_BUDGET_GIB or budget_gib under [bigquery] in ghnet.toml."
            )
        if options.dry_run:
            return []
        add_repositories(workspace.settings_file, names)
        if quote.due:
            scan.run(say)
    return [name for name in scan.unseen() if name in names] if names else []


def _report(quote: Quote, first: date, last: date) -> None:
    if not quote.listed:
        raise GhnetError(f"GH Archive has no table in that period. It runs from {ARCHIVE_START} to today.")
    first, last = max(first, ARCHIVE_START), min(last, datetime.now(UTC).date())
    days = {first + timedelta(days=step) for step in range((last - first).days + 1)}
    if missing := sorted(map(str, days - set(quote.listed))):
        warn(f"GH Archive has no table for {counted(len(missing), 'day')}: {listed(missing)}")
    if done := len(quote.listed) - len(quote.due):
        say(f"Skipping {counted(done, 'day')} already read.")
    if quote.due:
        dollars = _DOLLARS_PER_TIB * quote.most_bytes / 2**40
        say(
            f"Reading {counted(len(quote.due), 'day')} scans at most {_size(quote.most_bytes)} "
            f"({quote.most_bytes:,} bytes): ${dollars:,.2f} at ${_DOLLARS_PER_TIB} per TiB, before any free allowance."
        )


def _size(size: int) -> str:
    power, unit = next((found for found in ((40, "TiB"), (30, "GiB")) if size >= 2 ** found[0]), (20, "MiB"))
    return f"{size / 2**power:,.2f} {unit}"
