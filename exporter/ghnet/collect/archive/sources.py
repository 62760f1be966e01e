"""The files that a load is asked for."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.periods import ARCHIVE_START, Period

_HOUR = timedelta(hours=1)
_FIRST_HOUR = datetime.combine(ARCHIVE_START, time(0), UTC)
# Files of these days are named in US Pacific time, up to eight hours behind, and run minutes past their hour.
_PACIFIC_DAYS = (date(2012, 3, 10), date(2014, 12, 31))
_PACIFIC_LAG = 9 * _HOUR
_HOUR_NAME = re.compile(r"(\d{4})-(\d\d)-(\d\d)-(\d{1,2})(\.(json|jsonl|ndjson))?(\.gz)?", re.IGNORECASE)
_MEGABYTES_AN_HOUR = {2011: 0.5, 2012: 2, 2014: 3, 2015: 6, 2016: 20, 2018: 40, 2021: 100, 2026: 30}
_SUFFIXES = (".json", ".jsonl", ".ndjson", ".gz")


@dataclass(frozen=True)
class Source:
    location: str
    """An absolute path, or the bare name of an hour to download."""

    @property
    def name(self) -> str:
        return os.path.basename(self.location)  # noqa: PTH119 (called for every hour of a decade)

    @property
    def is_local(self) -> bool:
        return self.name != self.location

    @property
    def key(self) -> int:
        return int.from_bytes(hashlib.sha256(self.location.encode()).digest()[:8]) >> 1

    @property
    def hour(self) -> datetime | None:
        if match := _HOUR_NAME.fullmatch(self.name):
            year, month, day, hour = map(int, match.groups()[:4])
            try:
                return datetime(year, month, day, hour, tzinfo=UTC)
            except ValueError:
                pass
        return None

    def stamp(self) -> str | None:
        """Changes when a local file does. None for a download, or a file that is gone."""
        try:
            status = Path(self.location).stat() if self.is_local else None
        except OSError:
            return None
        return status and f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"


def local_sources(paths: Iterable[Path], period: Period, workspace: Path) -> list[Source]:
    """The files given or under the folders given, less those named for an hour outside the period."""
    found: dict[Source, None] = {}
    for path in paths:
        if not path.exists():
            raise GhnetError(f"{path} does not exist. Name files or folders of GH Archive events.")
        files = sorted(_event_files(path.resolve(), workspace)) if path.is_dir() else [path]
        if not files:
            raise GhnetError(f"{path} holds no event files: none ends in {', '.join(_SUFFIXES)}.")
        for file in files:
            if not file.is_file():
                raise GhnetError(f"{file} is not a regular file. Save the events to a file and load that.")
            # A link keeps its own name, which may be the only thing that gives the hour.
            location = str(file.parent.resolve() / file.name)
            if location != location.encode(errors="replace").decode():
                raise GhnetError(f"The path {location!r} is not UTF-8. Rename it.")
            found[Source(location)] = None
    first, last = _named_hours(period)
    sources = [source for source in found if source.hour is None or first <= source.hour <= last]
    if not sources:
        raise GhnetError("None of these files is named for an hour in the period. Check --from and --to.")
    return sources


def archive_sources(period: Period, now: datetime) -> list[Source]:
    """The published hours that hold the period's events."""
    if period.first is None or period.last is None:
        raise GhnetError("Name files to load, or give both --from and --to to download a period.")
    first, last = _named_hours(period)
    first, last = max(first, _FIRST_HOUR), min(last, now - timedelta(minutes=70))
    if first > last:
        raise GhnetError(f"GH Archive runs from {ARCHIVE_START} to an hour ago. Choose a period within that.")
    hours = (first + step * _HOUR for step in range((last - first) // _HOUR + 1))
    return [Source(f"{hour:%Y-%m-%d}-{hour.hour}.json.gz") for hour in hours]


def expected_bytes(source: Source) -> int:
    """The order of size of an hour's download."""
    year = source.hour.year if source.hour else max(_MEGABYTES_AN_HOUR)
    return int(_MEGABYTES_AN_HOUR[max(known for known in _MEGABYTES_AN_HOUR if known <= year)] * 1e6)


def _named_hours(period: Period) -> tuple[datetime, datetime]:
    first = datetime.combine(period.first or date.min, time(0), UTC)
    if _PACIFIC_DAYS[0] <= first.date() <= _PACIFIC_DAYS[1]:
        first -= _PACIFIC_LAG
    return first, datetime.combine(period.last or date.max, time(23), UTC)


def _event_files(folder: Path, workspace: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith(".") or path == workspace / "target":
            continue
        if path.is_dir():
            if not folder.is_relative_to(path.resolve()):
                yield from _event_files(path.resolve(), workspace)
        elif path.name.lower().endswith(_SUFFIXES):
            yield path
