"""What payloads say of a thread and of an inline comment's place, in each era. Ids decide it, so it takes no draw."""

from typing import Any

from ghnet.simulate.world import Happening, Thread

_ISSUE_LABELS = ((), ("bug",), ("bug", "help wanted"), ("enhancement",), ("question",))
_PULL_REQUEST_LABELS = ((), (), ("bug",), ("documentation",), ("enhancement",))


def labels(happening: Happening, thread: Thread) -> list[dict[str, str]]:
    """A thread opens without labels."""
    names = (_PULL_REQUEST_LABELS if thread.is_pull_request else _ISSUE_LABELS)[_scattered(thread.id) % 5]
    return [{"name": name} for name in names if happening.what != "open"]


def size(thread: Thread) -> dict[str, int]:
    """Most pull requests are small, and a few are large."""
    number = _scattered(thread.id)
    lines = 1 + number % 2 ** (2 + number // 1024 % 9)
    return {"additions": lines, "deletions": lines * (number % 7) // 8, "changed_files": 1 + lines // 40}


def head(thread: Thread) -> dict[str, str]:
    return {"sha": f"{thread.id:039x}a"[::-1]}


def merge(happening: Happening, thread: Thread) -> dict[str, Any]:
    if happening.what != "merge":
        return {"merged": False}
    return {
        "merged": True,
        "merged_at": f"{happening.at:%Y-%m-%dT%H:%M:%SZ}",
        "merged_by": {"id": happening.actor.id, "login": happening.actor.name_at(happening.at)},
        "merge_commit_sha": f"{thread.id:039x}b"[::-1],
    }


def place(happening: Happening, thread: Thread) -> dict[str, Any]:
    """A reply is on the line of the comment that it answers."""
    position = 1 + (happening.reply_to_id or happening.id) - thread.id
    return {"original_commit_id": head(thread)["sha"], "path": "src/main.c", "original_position": position}


def _scattered(identifier: int) -> int:
    return identifier * 2_654_435_761 % 2**32 >> 8
