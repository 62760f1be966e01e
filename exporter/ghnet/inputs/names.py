"""Repositories' names and logins as users type them, and hints for those that are mistyped."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ghnet.errors import GhnetError

# No owner has a dot, which tells a repository from a DOI or another host's address.
_NAME = r"(\w[\w-]*/[\w.-]+?)(?:\.git)?"
_BARE = re.compile(rf"/?{_NAME}/?", re.ASCII | re.IGNORECASE)
_ADDRESS = re.compile(
    rf"(?:[a-z+]+://)?(?:[^@/\s]+@)?(?:api\.github\.com/repos|(?:www\.)?github\.com(?::\d+(?=/.+/))?)[:/]"
    rf"{_NAME}(?:[/?#]\S*)?",
    re.ASCII | re.IGNORECASE,
)
# Listings give the key after a name that is shared, as in `owner/name (r123)`.
_KEY = re.compile(r"(\S+/\S+ ?\()?(?P<key>r\d+|name:[^\s)]+)(?(1)\))")
# GitHub's own pages, whose addresses look like a repository's.
_NOT_OWNERS = {"apps", "collections", "marketplace", "orgs", "settings", "sponsors", "topics", "users"}
_DOI = re.compile(r"(doi:? ?|(https?://)?(dx\.|www\.)?doi\.org/)?10\.\d{4,9}/\S+", re.IGNORECASE)
_MONTH = (
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
# What other columns of a sheet hold. A repository with such a name is listed by its address.
_LOOKALIKE = re.compile(
    r"n/a|y/n|yes/no|no/yes|true/false|and/or|ci/cd|i/o|ui/ux|ai/ml|ml/ai|tcp/ip"
    rf"|(?!(?P<digits>\d{{5,}})/(?P=digits)$)\d+k?/[\d.]+k?|\d{{4}}-[\d-]+/[\d-]+"
    rf"|({_MONTH}|q[1-4])/(\d\d|\d{{4}})|\d{{1,4}}/({_MONTH}|q[1-4])"
    r"|(application|audio|font|image|multipart|text|video)/[\w.-]+",
    re.IGNORECASE,
)
_LOGIN = re.compile(
    r"(?:@|(?:https?://)?(?:www\.)?github\.com/)?([\w-][\w.-]{0,99}(?:\[bot\])?)/?(?:[?#]\S*)?",
    re.ASCII | re.IGNORECASE,
)


def parse_repository(text: str) -> str:
    """The lower-case `owner/name` in a name, a web address or a clone address."""
    if not (name := _name_in(text.strip())):
        raise GhnetError(f"{not_a_repository(text)} Write owner/name or its github.com address.")
    return name


def parse_repositories(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(parse_repository, texts)))


def parse_names_and_keys(texts: Iterable[str]) -> list[str]:
    """For what is stored already, a key such as `r123` tells apart two repositories that have had one name."""
    keys = ((text, _KEY.fullmatch(text.strip().lower())) for text in texts)
    return list(dict.fromkeys(key["key"] if key else parse_repository(text) for text, key in keys))


def parse_study(texts: Sequence[str]) -> list[str]:
    """Version 0.1.0 may have written DOIs among a study's repositories. They match no event, so they are left out."""
    names = [text for text in texts if not is_doi(text)]
    # With none left, the study would become everything that is loaded.
    if texts and not names:
        raise GhnetError("`repositories` holds only DOIs. Remove them, and name the repositories again.")
    return parse_repositories(names)


def repository_in_cell(text: str) -> str | None:
    """As `parse_repository`, where a date, a media type or `yes/no` is likelier than a repository of that name."""
    return _name_in(text) if "/" in text and not _LOOKALIKE.fullmatch(text) else None


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


def is_doi(text: str) -> bool:
    return bool(_DOI.fullmatch(text))


def not_a_repository(text: str) -> str:
    """The sentence that starts a refusal."""
    if is_doi(text):
        return f"{text[:100]!r} is a DOI, not a GitHub repository."
    if _name_in(text):
        return f"{text[:100]!r} looks like a date, a media type or an answer, so it counts only as an address."
    has_dotted_owner = re.fullmatch(r"[\w-]+\.[\w.-]+/[\w.-]+", text) and "github.com" not in text.lower()
    return f"{text[:100]!r} is not a GitHub repository{': no owner has a dot' if has_dotted_owner else ''}."


def _name_in(text: str) -> str | None:
    match = _ADDRESS.fullmatch(text) or _BARE.fullmatch(text)
    return match[1].lower() if match and match[1].lower().partition("/")[0] not in _NOT_OWNERS else None


def parse_login(text: str) -> str:
    """The lower-case login in a login, a mention or a profile's address."""
    match = _LOGIN.fullmatch(text.strip())
    if not match or match[1].lower() in ("github.com", "www.github.com"):
        raise GhnetError(f"{text!r} is not a GitHub login. Write the login alone, or the address of its profile.")
    return match[1].lower()


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence with the nearest known names, to append to a message; empty if none is near."""
    names = sorted(set(known))
    # People know each other by a part of a login more often than they mistype it.
    longer = sorted((other for other in names if name.lower() in other.lower()), key=len) if len(name) > 3 else []
    return _hint(list(dict.fromkeys(longer[:2] + _nearest(name, names, score_cutoff=70, processor=str.lower))))


def did_you_mean_repository(name: str, known: Iterable[str]) -> str:
    """As `did_you_mean`. The same name under another owner is near too."""
    names, short = sorted(set(known)), name.partition("/")[2]
    near = _nearest(name, names, score_cutoff=75)
    return _hint(near + [other for other in names if other.partition("/")[2] == short and other not in near])


def _nearest(name: str, names: Sequence[str], **how: Any) -> list[str]:
    # Imported here, since `--help` loads this module.
    from rapidfuzz import fuzz, process

    return [hit[0] for hit in process.extract(name, names, scorer=fuzz.ratio, limit=3, **how)]


def _hint(near: Sequence[str]) -> str:
    return f" Did you mean {' or '.join(near[:3])}?" if near else ""
