"""The files that commits change, with the renames that `git log -M` finds."""

from collections.abc import Iterator, Sequence
from sys import intern

from ghnet.collect.git.clone import Clone
from ghnet.collect.git.faults import NotRead
from ghnet.history_rows import HistoryChange, HistoryCommit

CHANGES_AT_MOST = 10_000_000
_SUBMODULE = "160000"
_NO_FILE = ("000000", _SUBMODULE)
_UNCHANGED_MOVES = ("-M100%",)
# git's own defaults, which have differed between its versions.
_RENAMES = ("-M50%", "-l1000")


def changes_of(clone: Clone, commits: Sequence[HistoryCommit], kept: int) -> tuple[dict[str, list[HistoryChange]], int]:
    """Returns each commit's changes, and how many commits a folder lacks the contents to find all renames in.

    Only a file that was moved and edited takes contents to find. So a first pass shows which commits both add and
    delete files, just those files are fetched, and a second pass compares them. `kept` counts towards the limit.
    """
    found: dict[str, list[HistoryChange]] = {}
    needs: list[tuple[HistoryCommit, list[str]]] = []
    for commit, files in _compared(clone, commits, _UNCHANGED_MOVES, "comparing commits"):
        found[commit.sha] = _rows(commit, files)
        if (kept := kept + len(files)) > CHANGES_AT_MOST:
            raise NotRead("too_large", f"its files have over {CHANGES_AT_MOST:,} changes")
        if deleted := [file[2] for file in files if file[4] == "D" and file[0] != _SUBMODULE]:
            added = [file[3] for file in files if file[4] == "A" and file[1] != _SUBMODULE]
            needs += [(commit, deleted + added)] * bool(added)
    absent = clone.fetch({blob for _, blobs in needs for blob in blobs})
    ready = [commit for commit, blobs in needs if absent.isdisjoint(blobs)]
    for commit, files in _compared(clone, ready, _RENAMES, "finding renames"):
        found[commit.sha] = _rows(commit, files)
    return found, len(needs) - len(ready)


def _compared(
    clone: Clone, commits: Sequence[HistoryCommit], renames: Sequence[str], step: str
) -> Iterator[tuple[HistoryCommit, list[list[str]]]]:
    answers = clone.differences((commit.sha for commit in commits), renames) if commits else ()
    for number, (files, commit) in enumerate(zip(answers, commits, strict=True)):
        if not number % 100:
            clone.git.step = f"{step}, {number:,} of {len(commits):,}"
        yield commit, files


def _rows(commit: HistoryCommit, files: list[list[str]]) -> list[HistoryChange]:
    """A submodule is no file, so a file that becomes one is deleted."""
    rows = []
    for file in files:
        if len(file) < 6:
            raise NotRead("failed", "git's list of changes was cut off")
        was_file, is_file, old_path = file[0] not in _NO_FILE, file[1] not in _NO_FILE, None
        if was_file and is_file:
            change, old_path = ("renamed", intern(file[5])) if len(file) > 6 else ("modified", None)
        elif was_file or is_file:
            change = "added" if is_file else "deleted"
        else:
            continue
        rows.append(HistoryChange(commit.name_key, commit.sha, intern(file[-1]), old_path, change))
    return rows
