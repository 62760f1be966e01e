"""The rows that record what each file held, or why it was not loaded."""

from datetime import datetime

from msgspec import Struct

from ghnet.collect.archive.sources import Source, size_in
from ghnet.project import paths_version

PATHS_VERSION = paths_version()
# As in the rules for thin hours, a file with this many repositories is an hour of all GitHub.
WHOLE_HOUR_REPOSITORIES = 500


class Receipt(Struct):
    """A row of `landing_receipts`."""

    file_key: int
    location: str
    file_name: str
    named_hour: datetime | None
    stamp: str | None
    fingerprint: str
    scope_key: str
    read_scope_key: str
    paths_version: str
    first_event_at: datetime
    last_event_at: datetime
    events_read: int
    events_kept: int
    events_by_type: str
    repositories_seen: int
    records_lost: int

    @property
    def source(self) -> Source:
        return Source(self.location, self.file_key)

    @property
    def is_superseded(self) -> bool:
        """The file has changed since, and its new content has replaced some of these events."""
        return self.stamp is None and self.source.is_local

    @property
    def size(self) -> int | None:
        """In bytes. Unknown for a download."""
        return size_in(self.stamp)


class FileHour(Struct):
    """A row of `landing_file_hours`."""

    file_key: int
    hour_at: datetime
    events_read: int
    events_by_type: str
    repositories_seen: int


class Failure(Struct):
    """A row of `landing_failures`."""

    file_key: int
    file_name: str
    named_hour: datetime | None
    is_missing: bool
    reason: str
