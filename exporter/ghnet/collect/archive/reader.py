"""Reading one file of events into a spool, a temporary file of landing rows. This runs in a worker process."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import msgspec

from ghnet.atomic_write import atomic_write
from ghnet.collect.archive.faults import BrokenBody, NotEvents, ServerFault
from ghnet.collect.archive.formats import EventStream, open_download, open_events
from ghnet.collect.archive.framing import read_batches
from ghnet.collect.archive.hour_counts import HourCounts
from ghnet.collect.archive.receipts import PATHS_VERSION, WHOLE_HOUR_REPOSITORIES, Failure, FileHour, Receipt
from ghnet.collect.archive.scopes import ALL, LoadScope, Sighting
from ghnet.collect.archive.selection import EventPicker
from ghnet.collect.archive.shapes import Batch
from ghnet.collect.archive.skimming import BLOCK_BYTES
from ghnet.collect.archive.sources import Source
from ghnet.streams import UnreadableFile

_REPOSITORIES_COUNTED = 1000


@dataclass(frozen=True)
class LoadLocations:
    spools: Path
    indexes: Path
    archive_url: str
    keep_downloads: Path | None
    first_retry_seconds: float


@dataclass(frozen=True)
class Job:
    source: Source
    scope: LoadScope | None
    """None keeps every repository."""
    unseen: frozenset[str]
    places: LoadLocations
    forks_only: bool = False

    @property
    def spool(self) -> Path:
        return self.places.spools / f"{self.source.key}.jsonl"


@dataclass(frozen=True)
class FileReading:
    result: Receipt | Failure
    is_server_fault: bool = False
    is_something_else: bool = False
    """The file is not damaged, but clearly holds something other than events."""
    passed_over: list[str] = field(default_factory=list)
    """The files in a zip or tar that hold no events."""
    repositories: frozenset[int | str] = frozenset()
    """The ids and lower-case names on the events kept, if the file has few repositories."""
    hours: list[FileHour] = field(default_factory=list)
    sightings: set[Sighting] = field(default_factory=set)
    names_kept: set[str] = field(default_factory=set)
    near_names: set[str] = field(default_factory=set)


def read_source(job: Job, on_bytes: Callable[[int], None]) -> FileReading:
    def counted(chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            on_bytes(len(chunk))
            yield chunk

    source = job.source
    try:
        if source.is_local:
            # The stamp is taken first, so that the next load notices a change made during this read.
            stamp = source.stamp()
            with open_events(Path(source.location), job.places.spools, on_bytes) as stream:
                reading = _read(job, stream, stamp)
                return replace(reading, passed_over=[f"{source.name}/{name}" for name in stream.passed_over])
        from ghnet.collect.archive.download import download

        url = f"{job.places.archive_url.rstrip('/')}/{source.name}"
        return download(url, lambda body: _read_download(job, counted(body)), job.places.first_retry_seconds)
    except UnreadableFile as fault:
        job.spool.unlink(missing_ok=True)
        # Some of the archive's hours are permanently empty or truncated, so a bad body counts as a gap, like a 404.
        is_missing = not source.is_local and not isinstance(fault, ServerFault)
        failure = Failure(source.place_key, source.name, source.hour, is_missing, str(fault))
        return FileReading(failure, isinstance(fault, ServerFault | BrokenBody), isinstance(fault, NotEvents))


def _read_download(job: Job, chunks: Iterator[bytes]) -> FileReading:
    with ExitStack() as stack:
        if folder := job.places.keep_downloads:
            copy = stack.enter_context(stack.enter_context(atomic_write(folder / job.source.name)).open("wb"))
            chunks = (chunk for chunk in chunks if copy.write(chunk))
        stream = open_download(chunks)
        try:
            return _read(job, stream, None)
        except UnreadableFile as fault:
            if stream.is_gzip or isinstance(fault, BrokenBody):
                raise
            raise BrokenBody("the server sent something that is not gzip, such as a web page") from None


def _read(job: Job, stream: EventStream, stamp: str | None) -> FileReading:
    source = job.source
    hours = HourCounts() if source.hour is None or source.may_go_by_observation else None
    selection = EventPicker(job.scope, job.unseen, counts_hours=hours is not None) if job.scope else None
    encoder = msgspec.json.Encoder()
    file_key = source.key
    total = Batch()
    repositories: set[str | None] = set()
    kept_from: set[tuple[int | None, str | None]] = set()
    kept = 0
    with job.spool.open("wb") as spool:
        read = partial(read_batches, stream.read_into)
        for batch in read(selection.decode, BLOCK_BYTES) if selection else read():
            if len(repositories) < _REPOSITORIES_COUNTED:
                repositories.update([event.repo.name for event in batch.events], map(bytes.decode, batch.other_names))
            picked = selection.pick(batch.events) if selection else batch.events
            if job.forks_only:
                picked = [event for event in picked if event.other or event.type.startswith(("Fork", "PullRequest"))]
            if len(repositories) < WHOLE_HOUR_REPOSITORIES:
                kept_from.update([(event.repo.id, event.repo.name) for event in picked])
            total.absorb(batch)
            if hours:
                hours.add(batch)
            kept += len(picked)
            for event in picked:
                event.file_key = file_key
            spool.write(encoder.encode_lines(picked))
    if not total.ends:
        not_gzip = source.name.lower().endswith(".gz") and not stream.is_gzip
        raise UnreadableFile(f"it {'is not gzip and ' * not_gzip}holds no events in GH Archive's UTF-8 JSON")
    scope_key = job.scope.key if job.scope else ALL
    receipt = Receipt(
        file_key=file_key,
        location=source.location,
        file_name=source.name,
        named_hour=source.hour,
        stamp=stamp,
        fingerprint=stream.fingerprint(),
        scope_key=scope_key,
        read_scope_key=scope_key,
        paths_version=PATHS_VERSION,
        first_event_at=total.ends[0],
        last_event_at=total.ends[1],
        events_read=total.types.total(),
        events_kept=kept,
        events_by_type=msgspec.json.encode(total.types, order="sorted").decode(),
        repositories_seen=min(len(repositories), _REPOSITORIES_COUNTED),
        records_lost=total.lost,
    )
    terms = frozenset(term for number, name in kept_from for term in (number, name and name.lower()) if term)
    reading = FileReading(receipt, repositories=terms, hours=hours.rows(file_key, source.hour) if hours else [])
    if selection is None:
        return reading
    selection.index.save(job.places.indexes, receipt)
    return replace(
        reading, sightings=selection.sightings, names_kept=selection.names_kept, near_names=selection.near_names
    )
