"""Reading one file into a spool of landing rows. Runs in a worker process."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import msgspec

from ghnet.collect.archive.faults import MissingHour, ServerFault, UnreadableFile
from ghnet.collect.archive.framing import read_batches
from ghnet.collect.archive.receipts import PATHS_VERSION, Failure, Receipt
from ghnet.collect.archive.scopes import ALL, Scope, Sighting
from ghnet.collect.archive.selection import Selection
from ghnet.collect.archive.shapes import Batch
from ghnet.collect.archive.skimming import BLOCK_BYTES
from ghnet.collect.archive.sources import Source
from ghnet.collect.archive.streams import Inflated
from ghnet.drafts import replacing

_CHUNK_BYTES = 1 << 18
_REPOSITORIES_COUNTED = 1000


@dataclass(frozen=True)
class Places:
    spools: Path
    indexes: Path
    archive_url: str
    keep_downloads: Path | None
    first_retry_seconds: float


@dataclass(frozen=True)
class Job:
    source: Source
    scope: Scope | None
    """None keeps every repository."""
    unseen: frozenset[str]
    places: Places
    forks_only: bool = False

    @property
    def spool(self) -> Path:
        return self.places.spools / f"{self.source.key}.jsonl"


@dataclass(frozen=True)
class Reading:
    result: Receipt | Failure
    is_server_fault: bool = False
    sightings: set[Sighting] = field(default_factory=set)
    names_kept: set[str] = field(default_factory=set)
    near_names: set[str] = field(default_factory=set)


def read_source(job: Job, on_bytes: Callable[[int], None]) -> Reading:
    def counted(chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            on_bytes(len(chunk))
            yield chunk

    source = job.source
    try:
        if source.is_local:
            return _read(job, counted(_file_chunks(Path(source.location))))
        from ghnet.collect.archive.download import download

        url = f"{job.places.archive_url.rstrip('/')}/{source.name}"
        return download(url, lambda body: _read_download(job, counted(body)), job.places.first_retry_seconds)
    except UnreadableFile as fault:
        job.spool.unlink(missing_ok=True)
        failure = Failure(source.key, source.name, source.hour, isinstance(fault, MissingHour), str(fault))
        return Reading(failure, is_server_fault=isinstance(fault, ServerFault))


def _file_chunks(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb", buffering=0) as file:
            yield from iter(partial(file.read, _CHUNK_BYTES), b"")
    except OSError as error:
        raise UnreadableFile(f"it cannot be read ({error.strerror})") from None


def _read_download(job: Job, chunks: Iterator[bytes]) -> Reading:
    folder = job.places.keep_downloads
    if folder is None:
        return _read(job, chunks)
    with replacing(folder / job.source.name, "part") as draft, draft.open("wb") as copy:
        return _read(job, (chunk for chunk in chunks if copy.write(chunk)))


def _read(job: Job, chunks: Iterator[bytes]) -> Reading:
    source, stamp = job.source, job.source.stamp()
    stream = Inflated(chunks)
    selection = Selection(job.scope, job.unseen) if job.scope else None
    encoder = msgspec.json.Encoder()
    file_key = source.key
    total = Batch()
    repositories: set[str | None] = set()
    kept = 0
    with job.spool.open("wb") as spool:
        read = partial(read_batches, stream.read_into)
        for batch in read(selection.decode, BLOCK_BYTES) if selection else read():
            if len(repositories) < _REPOSITORIES_COUNTED:
                repositories.update([event.repo.name for event in batch.events], map(bytes.decode, batch.other_names))
            picked = selection.pick(batch.events) if selection else batch.events
            if job.forks_only:
                picked = [event for event in picked if event.other or event.type.startswith(("Fork", "PullRequest"))]
            total.absorb(batch)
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
    if selection is None:
        return Reading(receipt)
    selection.index.save(job.places.indexes, receipt)
    return Reading(receipt, False, selection.sightings, selection.names_kept, selection.near_names)
