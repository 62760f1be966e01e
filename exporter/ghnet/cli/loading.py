"""Wiring a load to a workspace, and reporting on it."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime

from ghnet.cli.load_options import LoadOptions
from ghnet.cli.options import Target
from ghnet.cli.output import NAMED_AT_MOST, counted, listed, say, warn
from ghnet.cli.progress import LoadProgress
from ghnet.collect.archive.loader import Report, Request, load
from ghnet.collect.archive.reader import Places
from ghnet.collect.archive.sources import archive_sources, local_sources
from ghnet.errors import GhnetError
from ghnet.repository_names import did_you_mean
from ghnet.settings import add_repositories
from ghnet.warehouse.base import Warehouse


def load_events(warehouse: Warehouse, options: LoadOptions) -> None:
    is_scan = warehouse.target == Target.BIGQUERY and not options.paths
    if options.keep_downloads and (options.paths or is_scan):
        raise GhnetError("--keep-downloads has no use with local files or on BigQuery, where nothing is downloaded.")
    if options.dry_run and not is_scan:
        raise GhnetError("--dry-run prices a scan of the public tables. It needs --target bigquery, and no files.")
    if not is_scan:
        return _load_files(warehouse, options)
    from ghnet.cli.scanning import scan_archive

    unseen = scan_archive(warehouse, options)
    return _report_unseen(unseen, set(), options)


def _load_files(warehouse: Warehouse, options: LoadOptions) -> None:
    if options.paths:
        sources = local_sources(options.paths, options.period, warehouse.workspace.root)
    else:
        sources = archive_sources(options.period, datetime.now(UTC))
    workspace = warehouse.workspace
    with workspace.writing() as scratch:
        places = Places(
            spools=scratch,
            indexes=workspace.cache / "indexes",
            archive_url=_archive_url(),
            keep_downloads=options.keep_downloads and options.keep_downloads.resolve(),
            first_retry_seconds=0.5,
        )
        for folder in filter(None, (places.indexes, places.keep_downloads)):
            folder.mkdir(parents=True, exist_ok=True)
        asked = None
        if options.repositories or options.ids:
            asked = frozenset([*add_repositories(workspace.settings_file, options.repositories), *options.ids])
        request = Request(sources, asked, places, options.reload, options.is_simulated, options.forks_only)
        with LoadProgress(places.archive_url) as progress:
            report = load(warehouse, request, progress)
    _report(report, options)


def _archive_url() -> str:
    url = os.environ.get("GHNET_ARCHIVE_URL") or "https://data.gharchive.org"
    if not url.startswith(("http://", "https://")):
        raise GhnetError("GHNET_ARCHIVE_URL must begin with http:// or https://. Give a local folder as PATH.")
    return url


def _report(report: Report, options: LoadOptions) -> None:
    read = report.read.values()
    kept, total = sum(r.events_kept for r in read), sum(r.events_read for r in read)
    skipped = f" Skipped {counted(report.skipped, 'file')} already loaded." * bool(report.skipped)
    say(f"Read {counted(len(read), 'file')} and kept {kept:,} of {counted(total, 'event')}.{skipped}")
    if damaged := sorted(f"{r.file_name} ({r.records_lost:,})" for r in read if r.records_lost):
        warn(f"lost {counted(sum(r.records_lost for r in read), 'damaged record')}: {listed(damaged)}")
    if missing := sorted(failure.file_name for failure in report.failures if failure.is_missing):
        warn(f"{counted(len(missing), 'hour')} missing from the archive (404): {listed(missing)}")
    if report.gone:
        warn(
            "these files may hold events of a repository or name added since they were loaded, but are gone. "
            f"Their hours count as not loaded for it: {listed(sorted(report.gone))}"
        )
    failed = sorted((f.file_name, f.reason) for f in report.failures if not f.is_missing)
    for name, reason in failed[:NAMED_AT_MOST]:
        say(f"{name} was not loaded: {reason}.")
    if failed:
        raise GhnetError(
            f"{counted(len(failed), 'file')} failed; `ghnet status` lists each. "
            "Everything else is loaded, and the same command tries only these again."
        )
    if missing and not (read or report.skipped):
        return
    _report_unseen([name for name in options.repositories if name in report.unseen], report.near_names, options)


def _report_unseen(names: Sequence[str], near_names: set[str], options: LoadOptions) -> None:
    if options.ids:
        return
    messages = [
        f"{name} was never seen in these events."
        + (did_you_mean(name, near_names) or " Check the spelling, and the name that it had at the time.")
        for name in names[:NAMED_AT_MOST]
    ]
    if options.must_see_repositories and len(names) == len(options.repositories):
        raise GhnetError(messages[0])
    for message in messages:
        warn(message)
