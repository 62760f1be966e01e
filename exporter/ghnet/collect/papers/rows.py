"""The rows of `landing_snippets` and `landing_host_checks`."""

from datetime import UTC, datetime
from functools import partial

from msgspec import Struct, field

_now = partial(datetime.now, UTC)


class Snippet(Struct):
    document_id: str
    text: str
    holds_repositories: bool = False
    owner_text: str | None = None
    doi: str | None = None
    title: str | None = None
    journal: str | None = None
    published: str | None = None
    licence: str | None = None
    source: str = "file"
    origin: str = ""
    position: int = 0
    landed_at: datetime = field(default_factory=_now)


class Check(Struct):
    host: str
    candidate_key: str
    outcome: str
    host_id: str | None = None
    repository: str | None = None
    created_at: datetime | None = None
    language: str | None = None
    licence: str | None = None
    stars: int | None = None
    forks: int | None = None
    is_searched: bool = False
    suggestion: str | None = None
    suggestion_score: int | None = None
    checked_at: datetime = field(default_factory=_now)


def as_text(value: object) -> str | None:
    """Replaces halves of surrogate pairs, which JSON may hold but no warehouse can store."""
    return None if value in (None, "") else str(value).encode(errors="replace").decode()
