"""`ghnet history` beside `git log` and PyDriller listing the same changes: python -m benchmarks.history."""

import random
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.measure import GHNET, machine, measure
from tests.histories import History, noreply, text
from tests.history.reading import NAME, Reading, logged_changes

LARGE, SMALL, FILES, AUTHORS, ROUNDS = 50_000, 5000, 2000, 500, 3
TIMES_GIT_AT_MOST, MEGABYTES_AT_MOST, TIMES_PYDRILLER_AT_LEAST = 3, 500, 20
PYDRILLER = """
import sys, pydriller
commits = pydriller.Repository(sys.argv[1]).traverse_commits()
changes = [(c.hash, c.author.email, f.old_path, f.new_path) for c in commits for f in c.modified_files]
assert len(changes) == int(sys.argv[2]), len(changes)
"""


def generate(path: Path, commits: int) -> None:
    """A commit changes one to six files. One in ten is a merge, and one in fifty moves a file and edits it."""
    pick, history = random.Random(0), History(path)
    paths = [f"part{number % 10}/module{number // 10 % 12}/file{number}.c" for number in range(FILES)]
    files: dict[str, str | None] = {}
    for commit in range(1, commits + 1):
        author = noreply(f"person{(number := pick.randrange(AUTHORS))}", number + 1)
        if commit % 10 == 0:
            history.commit(commit, files, commit - 2, commit - 1, author=author)
            continue
        files, chosen = {}, pick.sample(range(FILES), pick.choice([1, 1, 2, 2, 3, 4, 6]))
        if commit % 50 == 1:
            files[paths[chosen[0]]] = None
            paths[chosen[0]] = f"part{pick.randrange(10)}/moved/file{commit}.c"
        files |= {paths[number]: text(f"file {number}", f"commit {commit}") for number in chosen}
        history.commit(commit, files, author=author)
    history.write()


def compare(folder: Path, commits: int, baseline: Callable[[Path, int], Sequence[object]]) -> tuple[float, float]:
    """Returns ghnet's time over the baseline's, and its peak memory."""
    generate(repository := folder / f"{commits}.git", commits)
    expected, ours, theirs = logged_changes(repository), [], []
    for number in range(ROUNDS):
        workspace = folder / f"{commits}-{number}"
        ours.append(measure([GHNET, "-w", workspace, "history", NAME, "--path", repository]))
        theirs.append(measure(baseline(repository, len(expected))))
    if Reading(workspace).changes() != expected:
        raise SystemExit("ghnet's changes differ from git's.")
    again = measure([GHNET, "-w", workspace, "history", NAME])
    seconds, other = (statistics.median(run.seconds for run in runs) for runs in (ours, theirs))
    peak = max(run.peak_megabytes for run in ours)
    print(f"{commits:,} commits, {len(expected):,} changes: ghnet {seconds:.1f} s, {peak:.0f} MB peak, ", end="")
    print(f"{again.seconds:.1f} s with nothing new; baseline {other:.1f} s")
    return seconds / other, peak


def main() -> None:
    print(f"Median of {ROUNDS} rounds; {machine()}")
    with tempfile.TemporaryDirectory() as folder:
        to_git, peak = compare(Path(folder), LARGE, lambda path, _: ["git", "-C", path, "log", "--name-status", "-M"])
        print(f"ghnet takes {to_git:.2f} times as long as git log")
        ratio, _ = compare(Path(folder), SMALL, lambda path, count: [sys.executable, "-c", PYDRILLER, path, count])
        print(f"ghnet is {1 / ratio:.1f} times as fast as PyDriller")
    if to_git > TIMES_GIT_AT_MOST or peak >= MEGABYTES_AT_MOST or 1 / ratio < TIMES_PYDRILLER_AT_LEAST:
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
