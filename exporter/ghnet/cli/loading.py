"""Wiring a load to a workspace, and reporting on it."""

import os
import re
import shlex
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from ghnet.cli.load_options import LoadOptions
from ghnet.cli.marts import nothing_loaded
from ghnet.cli.options import Target
from ghnet.cli.output import NAMED_AT_MOST, counted, listed, say, warn
from ghnet.cli.progress import LoadProgress
from ghnet.collect.archive.forgetting import forget
from ghnet.collect.archive.loader import Report, Request, load
from ghnet.collect.archive.local_files import LocalFiles, local_files
from ghnet.collect.archive.reader import Places
from ghnet.collect.archive.sources import archive_sources
from ghnet.errors import GhnetError
from ghnet.repository_names import did_you_mean
from ghnet.settings import add_repositories
from ghnet.warehouse.base import Warehouse


class SomeFilesFailed(GhnetError):
    """The others are loaded."""


class AllHoursMissing(GhnetError):
    pass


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
        files = local_files(options.paths, options.period, warehouse.workspace.root)
    else:
        files = LocalFiles(archive_sources(options.period, datetime.now(UTC)))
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
        request = Request(
            files.sources, asked, places, options.reload, options.is_simulated, options.forks_only, files.in_folders
        )
        with LoadProgress(places.archive_url) as progress:
            report = load(warehouse, request, progress)
    report.passed_over += files.passed_over
    _report(report, options)


def forget_files(warehouse: Warehouse, paths: Sequence[Path]) -> None:
    if not warehouse.exists():
        raise GhnetError(nothing_loaded(warehouse))
    with warehouse.workspace.writing(), warehouse.writing() as connection:
        done = forget(connection, paths, warehouse.workspace.root)
    failed = f", and {counted(done.failures, 'file')} that had failed" * bool(done.failures)
    say(f"Forgot {counted(done.files, 'file')} with {counted(done.events, 'event')}{failed}.")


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
    if others := sorted(report.passed_over):
        warn(f"passed over {counted(len(others), 'file')} without events that ghnet can read: {listed(others)}")
    _report_earlier_files(report)
    _report_failures(report)
    _report_unseen([name for name in options.repositories if name in report.unseen], report.near_names, options)


def _report_earlier_files(report: Report) -> None:
    for location in sorted({receipt.location for receipt in report.remainders})[:NAMED_AT_MOST]:
        events = counted(sum(r.events_kept for r in report.remainders if r.location == location), "event")
        say(
            f"Kept {events} that {location} held before, of another time or repository. "
            f"To drop them, run `ghnet forget {shlex.quote(location)}` and load again."
        )
    if report.rivals:
        example = min(receipt.location for receipt in report.rivals)
        say(
            f"Other content is also loaded for {counted(len({r.named_hour for r in report.rivals}), 'hour')} of these, "
            f"and the events of both count. To drop such a file: `ghnet forget {shlex.quote(example)}`"
        )
    if report.gone:
        warn(
            "these files may hold events of a repository or name added since they were loaded, but are gone. "
            f"Their hours count as not loaded for it: {listed(sorted(report.gone))}"
        )


def _report_failures(report: Report) -> None:
    missing: defaultdict[str, list[str]] = defaultdict(list)
    for failure in report.failures:
        if failure.is_missing:
            missing[re.sub(r" \((?!404).*\)", "", failure.reason)].append(failure.file_name)
    for reason, names in sorted(missing.items()):
        warn(f"{counted(len(names), 'hour')} missing, as {reason}: {listed(sorted(names))}")
    failed = sorted((f.file_name, f.reason) for f in report.failures if not f.is_missing)
    for name, reason in failed[:NAMED_AT_MOST]:
        say(f"{name} was not loaded: {reason}.")
    if failed:
        raise SomeFilesFailed(
            f"{counted(len(failed), 'file')} failed; `ghnet status` lists each. "
            "Everything else is loaded, and the same command tries only these again."
        )
    if report.read or report.skipped:
        return
    if missing:
        raise AllHoursMissing(
            "Every hour of the period is missing. Check GHNET_ARCHIVE_URL, choose another period, or use `ghnet sync`."
        )
    raise GhnetError("None of these files holds events. Name files or folders of GH Archive events.")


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
