"""Why a repository could not be read, from what git said."""

import re

from ghnet.collect.git.addresses import without_credentials

_GONE = (
    r"repository ('.*' )?not found|repository '.*' does not exist|not appear to be a git repo|not a git repo"
    r"|returned error: 4(04|10|51)"
)


class NotRead(Exception):
    def __init__(self, outcome: str, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome


class Throttled(NotRead):
    """The host said that it is limiting downloads."""


class PasswordAsked(NotRead):
    """GitHub answers so for a deleted or private repository, for a bad token, and when it limits downloads."""


class Redirected(NotRead):
    """The host named another address, and git was told not to follow."""


def explained(said: str) -> NotRead:
    said = without_credentials(said)
    lines = [line for line in said.splitlines() if line.startswith(("fatal:", "error:"))]
    reason = (lines or said.splitlines() or ["git failed"])[0].removeprefix("fatal: ")[:300].rstrip(". ")
    if re.search(r"temporarily limiting|(returned error:|HTTP) 429", said):
        return Throttled("failed", "its host is limiting downloads")
    if re.search(r"could not read Username|(returned error:|HTTP) 401", said):
        return PasswordAsked("failed", "its host asks for a password")
    if re.search(r"returned error: 30[12378]", said):
        return Redirected("failed", reason)
    if "out of memory" in said.lower():
        return NotRead("too_large", "git ran out of memory")
    return NotRead("gone" if re.search(_GONE, said, re.IGNORECASE) else "failed", reason)
