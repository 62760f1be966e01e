"""Repository names as users type them."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from ghnet.errors import GhnetError

_NAME = r"([\w][\w.-]*/[\w.-]+?)(?:\.git)?"
_BARE = re.compile(rf"/?{_NAME}/?", re.ASCII | re.IGNORECASE)
_ADDRESS = re.compile(
    rf"(?:[a-z+]+://)?(?:[^@/\s]+@)?(?:api\.github\.com/repos|(?:www\.)?github\.com(?::\d+(?=/.+/))?)[:/]"
    rf"{_NAME}(?:[/?#]\S*)?",
    re.ASCII | re.IGNORECASE,
)
# GitHub's own pages, whose addresses look like a repository's.
_NOT_OWNERS = {
    "github.com",
    "www.github.com",
    "apps",
    "collections",
    "marketplace",
    "orgs",
    "settings",
    "sponsors",
    "topics",
    "users",
}


def parse_repository(text: str) -> str:
    """The lower-case `owner/name` in a name, a web address or a clone address."""
    typed = text.strip()
    match = _ADDRESS.fullmatch(typed) or _BARE.fullmatch(typed)
    if not match or match[1].lower().partition("/")[0] in _NOT_OWNERS:
        raise GhnetError(f"{text!r} is not a GitHub repository. Write owner/name or its github.com address.")
    return match[1].lower()


def parse_repositories(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(parse_repository, texts)))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known names, to append to a message; empty if none is near."""
    names = sorted(set(known))
    short = name.partition("/")[2]
    near = [hit[0] for hit in process.extract(name, names, scorer=fuzz.ratio, score_cutoff=75, limit=3)]
    near += [other for other in names if other.partition("/")[2] == short and other not in near]
    return f" Did you mean {' or '.join(near[:3])}?" if near else ""
