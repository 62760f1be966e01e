"""What is recorded of each file."""

import hashlib
from datetime import datetime

from msgspec import Struct

from ghnet.project import landing_tables

PATHS_VERSION = hashlib.sha256(repr(landing_tables()["landing_events"].paths).encode()).hexdigest()[:16]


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


class Failure(Struct):
    """A row of `landing_failures`."""

    file_key: int
    file_name: str
    named_hour: datetime | None
    is_missing: bool
    reason: str
