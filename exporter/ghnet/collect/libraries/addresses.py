"""Parsing the location of a repository to mine: a folder, a git address, or owner/name on GitHub."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.repository_names import parse_repository

_URL = re.compile(r"(https?|git|ssh|file)://[^\s-]\S*|\w[\w.-]*@\w[\w.-]*:[^\s-]\S*", re.IGNORECASE)


@dataclass(frozen=True)
class GitAddress:
    key: str
    """The location, without credentials."""
    name: str
    is_on_github: bool
    url: str = field(repr=False)
    is_local: bool = False


def github_name(url: str) -> str | None:
    """Returns owner/name with its capitals as typed, or None if the text names no GitHub repository."""
    with suppress(GhnetError):
        name = parse_repository(url)
        return url[(at := url.lower().index(name)) : at + len(name)]
    return None


def parse_address(typed: str) -> GitAddress:
    text = typed.strip()
    if os.path.lexists(text) or text.startswith((".", "/", "~")):
        path = Path(text).expanduser().resolve()
        path = path.parent if path.name == ".git" else path
        key = os.fsencode(path).decode(errors="backslashreplace")
        return GitAddress(key, Path(key).name.removesuffix(".git"), False, str(path), is_local=True)
    if name := github_name(text):
        home = (os.environ.get("GHNET_GIT_URL") or "https://github.com").rstrip("/")
        return GitAddress(
            f"https://github.com/{name.lower()}", name, True, text if "@" in text else f"{home}/{name}.git"
        )
    if not _URL.fullmatch(text):
        raise GhnetError(f"{typed!r} is not a folder, a git address or an owner/name on GitHub.")
    key = without_credentials(text).rstrip("/")
    return GitAddress(key, re.sub(r"^\w+://|^\S+?@|\.git$", "", key), False, text)


def without_credentials(text: str) -> str:
    return re.sub(r"(?i)(https?://)[^/\s]*@", r"\1", text)
