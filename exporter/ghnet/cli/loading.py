"""Wiring a load to a workspace, and reporting on it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from ghnet.cli.marts import warehouse_at
from ghnet.cli.options import Where
from ghnet.cli.output import counted, say, warn
from ghnet.cli.progress import LoadProgress
from ghnet.collect.archive.loader import Report, Request, load
from ghnet.collect.archive.reader import Places
from ghnet.collect.archive.sources import archive_sources, local_sources
from ghnet.errors import GhnetError
from ghnet.periods import Period
from ghnet.repository_names import did_you_mean
from ghnet.settings import add_repositories

_NAMED_AT_MOST = 20


@dataclass(frozen=True)
class LoadOptions:
    paths: Sequence[Path] = ()
    repositories: Sequence[str] = ()
    period: Period = field(default_factory=Period)
    keep_downloads: Path | None = None
    reload: bool = False
    is_simulated: bool = False
    must_see_repositories: bool = False


def load_events(where: Where, options: LoadOptions) -> None:
    if options.paths and options.keep_downloads:
        raise GhnetError("--keep-downloads has no use with local files. Leave out one or the other.")
    if options.paths:
        sources = local_sources(options.paths, options.period, where.workspace)
    else:
        sources = archive_sources(options.period, datetime.now(UTC))
    warehouse = warehouse_at(where)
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
        if options.repositories:
            asked = frozenset(add_repositories(workspace.settings_file, options.repositories))
        with LoadProgress(places.archive_url) as progress:
            report = load(warehouse, Request(sources, asked, places, options.reload, options.is_simulated), progress)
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
        warn(f"lost {counted(sum(r.records_lost for r in read), 'damaged record')}: {_listed(damaged)}")
    if missing := sorted(failure.file_name for failure in report.failures if failure.is_missing):
        warn(f"{counted(len(missing), 'hour')} missing from the archive (404): {_listed(missing)}")
    if report.gone:
        warn(
            "these files may hold events of a repository or name added since they were loaded, but are gone. "
            f"Their hours count as not loaded for it: {_listed(sorted(report.gone))}"
        )
    failed = sorted((f.file_name, f.reason) for f in report.failures if not f.is_missing)
    for name, reason in failed[:_NAMED_AT_MOST]:
        say(f"{name} was not loaded: {reason}.")
    if failed:
        raise GhnetError(
            f"{counted(len(failed), 'file')} failed; `ghnet status` lists each. "
            "Everything else is loaded, and the same command tries only these again."
        )
    if missing and not (read or report.skipped):
        return
    unseen = [
        f"{name} was never seen in these events."
        + (did_you_mean(name, report.near_names) or " Check the spelling, and the name that it had at the time.")
        for name in options.repositories
        if name in report.unseen
    ]
    if options.must_see_repositories and len(unseen) == len(options.repositories):
        raise GhnetError(unseen[0])
    for message in unseen[:_NAMED_AT_MOST]:
        warn(message)


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMED_AT_MOST
    return ", ".join(names[:_NAMED_AT_MOST]) + (f" and {more:,} more" if more > 0 else "")
