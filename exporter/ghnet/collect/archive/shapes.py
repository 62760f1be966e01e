"""Records of every era, decoded into the row shape of GH Archive's BigQuery tables."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import Meta, Struct

from ghnet.periods import YEARS
from ghnet.project import landing_tables

Id = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Time = Annotated[datetime, Meta(tz=True)]


class _Dropped(Struct):
    """Stands for an object where a plain value was expected, and keeps nothing of it."""


def _keeping(paths: Iterable[str]) -> Any:
    """A struct that keeps these paths. A field may hold any JSON type: eras disagree about many."""
    below: dict[str, list[str]] = {}
    for path in paths:
        name, _, rest = path.replace("[]", "").partition(".")
        below.setdefault(name, []).extend([rest] if rest else [])
    fields = []
    for name, rests in below.items():
        one = (_keeping(rests) if rests else _Dropped) | int | float | str | bool | None
        fields.append((name, one | list[one], None))  # type: ignore[valid-type]
    return msgspec.defstruct("Kept", fields, omit_defaults=True, gc=False)


if TYPE_CHECKING:
    Payload = Any
    Other = Any
else:
    Payload = _keeping(landing_tables()["landing_events"].paths["payload"])
    Other = _keeping(landing_tables()["landing_events"].paths["other"])


class Account(Struct, omit_defaults=True, gc=False):
    id: Id | None = None
    login: str | None = None


class Repo(Struct, omit_defaults=True, gc=False):
    id: Id | None = None
    name: str | None = None


class RepoWithUrl(Repo, omit_defaults=True):
    url: str | None = None


class Event(Struct, omit_defaults=True, gc=False):
    """A landing row. Records with the Events API's envelope decode straight into it."""

    type: str
    created_at: Time
    actor: Account
    repo: Repo
    payload: Payload
    id: str | int | None = None
    org: Account | None = None
    other: Other | None = None
    file_key: int | None = None


class Batch(Struct):
    """Events, with the figures that a receipt needs."""

    events: list[Event] = []
    other_names: Iterable[bytes] = ()
    """The repositories of the events that were only counted."""
    types: Counter[str] = msgspec.field(default_factory=Counter)
    ends: list[datetime] = []
    """The earliest and latest time, if there is any event."""
    lost: int = 0

    def absorb(self, other: "Batch") -> None:
        """Add another batch's figures, but not its events."""
        self.types.update(other.types)
        self.ends = _ends(self.ends + other.ends)
        self.lost += other.lost


def _ends(times: list[datetime]) -> list[datetime]:
    return [min(times), max(times)] if times else []


class _TimelineRepository(RepoWithUrl):
    owner: Any = None
    organization: Any = None
    language: Any = None
    forks: Any = None
    created_at: Any = None


class _AnyRecord(Struct):
    """A timeline record, a row exported from BigQuery, or a record with parts missing."""

    type: str
    created_at: str | int | float
    id: str | int | None = None
    actor: Account | str | None = None
    repo: RepoWithUrl | None = None
    org: Account | None = None
    payload: Payload | str | None = None
    other: Other | str | None = None
    repository: _TimelineRepository | None = None
    url: str | None = None


_PAGE = re.compile(r"https://github.com/([^/]+/[^/#]+)")
_EVENTS = msgspec.json.Decoder(Event)
# Not strict: BigQuery's exports write numbers as text.
_ANY_RECORDS = msgspec.json.Decoder(_AnyRecord, strict=False)
_NOT_DECODED = (ValueError, msgspec.DecodeError, RecursionError, OverflowError, OSError)


def decode(records: bytes | memoryview) -> Batch | None:
    """The events in a run of whole records, or None unless every one of them is intact."""
    try:
        try:
            events = _EVENTS.decode_lines(records)
        except msgspec.ValidationError:
            events = [_reshape(record) for record in _ANY_RECORDS.decode_lines(records)]
    except _NOT_DECODED:
        return None
    types, times = Counter([event.type for event in events]), [event.created_at for event in events]
    return _checked(Batch(events=events, types=types, ends=_ends(times)))


def tally(types: Counter[bytes], times: list[bytes]) -> Batch | None:
    """The figures of events that are not decoded, or None unless these are types and times of events."""
    try:
        names = Counter({name.decode(): count for name, count in types.items()})
        return _checked(Batch(types=names, ends=_ends([msgspec.convert(time.decode(), Time) for time in times])))
    except _NOT_DECODED:
        return None


def decode_despite_bad_text(record: bytes) -> Batch | None:
    """Decode one well-formed record whose text holds half a surrogate pair or is not UTF-8."""
    try:
        return decode(_clean(record.decode(errors="replace")))
    except _NOT_DECODED:
        return None


def repository_of(event: Event) -> tuple[int | None, str | None, str | None]:
    """The repository's id, its name, and the second name that 2011 payloads give. Mirrors the staging model."""
    repo, payload = event.repo, event.payload
    identifier = repo.id
    if identifier is None:
        base = getattr(getattr(payload.pull_request, "base", None), "repo", None)
        identifier = found if type(found := getattr(base, "id", None)) is int else None
    name = repo.name if _is_full(repo.name) else None
    if name is None:
        name = (getattr(repo, "url", None) or "").partition("://github.com/")[2]
    if not _is_full(name):
        owner = getattr(getattr(event.other, "repository", None), "owner", None)
        name = f"{owner}/{repo.name}" if owner and repo.name else None
    if name is None and event.type != "ForkEvent":
        page = _PAGE.match(str(getattr(event.other, "url", "")))
        name = page[1] if page else None
    second = payload.repo if _is_full(payload.repo) else None
    return identifier, name and name.lower(), second and second.lower()


def _checked(batch: Batch) -> Batch | None:
    is_sound = all(name.endswith("Event") for name in batch.types) and all(end.year in YEARS for end in batch.ends)
    return batch if is_sound else None


def _is_full(name: object) -> bool:
    return type(name) is str and "/" in name[1:-1]


def _clean(text: str) -> bytes:
    return json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace")


def _reshape(record: _AnyRecord) -> Event:
    repo, org, other = record.repo or RepoWithUrl(), record.org, _parsed(record.other, Other)
    if found := record.repository:
        repo = RepoWithUrl(found.id, found.name, found.url)
        org = Account(login=found.organization) if isinstance(found.organization, str) else None
        other = msgspec.convert(record, Other, from_attributes=True)
    return Event(
        type=record.type,
        created_at=_instant(record.created_at),
        actor=record.actor if isinstance(record.actor, Account) else Account(login=record.actor),
        repo=repo if repo.name != "/" and not _is_full(repo.name) else Repo(repo.id, repo.name),
        payload=_parsed(record.payload, Payload) or Payload(),
        id=record.id,
        org=org,
        other=other,
    )


def _parsed(value: Any, shape: Any) -> Any:
    """BigQuery holds JSON as text."""
    return msgspec.json.decode(_clean(value), type=shape | None) if isinstance(value, str) else value


def _instant(value: str | float) -> datetime:
    if isinstance(value, str) and not value.isdigit():
        moment = datetime.fromisoformat(value.replace("/", "-").removesuffix(" UTC"))
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    # Exports give seconds, milliseconds or microseconds; only one of them falls in this century.
    seconds = float(value)
    return datetime.fromtimestamp(seconds / (1e6 if seconds > 1e14 else 1e3 if seconds > 1e11 else 1), UTC)
