"""A bare clone in a folder of its own, read with git's plumbing. Nothing in it is ever checked out or run."""

import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from ghnet.collect.libraries.addresses import GitAddress, without_credentials

_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "credential.helper": "",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "fetch.negotiationAlgorithm": "noop",
    # git would otherwise keep up to a gigabyte of the packs mapped.
    "core.packedGitLimit": "128m",
    "core.packedGitWindowSize": "16m",
}
_PASSED_ON = ("GIT_SSL_", "GIT_CONFIG_", "GIT_EXEC_PATH", "GIT_TRACE")
_GONE = r"not found|does not exist|not appear to be a git|not a git repo|could not read Username|error: 4(04|10|51)"


class NotMined(Exception):
    def __init__(self, outcome: str, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome


@dataclass(frozen=True)
class CloneLimits:
    megabytes: int = 2000
    seconds: float = 1800


class Clone:
    """Each of git's processes is watched, and killed at a limit or when `stop` is set."""

    def __init__(self, address: GitAddress, folder: Path, limits: CloneLimits, stop: threading.Event) -> None:
        self._address, self._folder, self._limits, self._stop = address, folder, limits, stop
        self._deadline = time.monotonic() + limits.seconds
        self._excess: NotMined | None = None

    def remote_head(self) -> str:
        found = self._run("ls-remote", "--", self._address.url, "HEAD", outside=True).split()
        if b"HEAD" not in found:
            raise NotMined("empty", "its default branch has no commits")
        return found[found.index(b"HEAD") - 1].decode()

    def make(self) -> str:
        """Clones, and returns the head. A local repository's objects are read in place, and its config is not used."""
        how = "--shared" if self._address.is_local else "--filter=blob:none"
        plain = ("--bare", "--single-branch", "--no-tags", "--template=", "--origin=origin", "--quiet")
        self._run("clone", *plain, how, "--", self._address.url, str(self._folder), outside=True)
        return self._run("rev-parse", "HEAD").decode().strip()

    def origin(self) -> str:
        """Returns the address from which a local repository was cloned."""
        root = Path(self._address.url)
        settings = next((file for file in (root / ".git" / "config", root / "config") if file.is_file()), os.devnull)
        asked = ("--file", str(settings), "--default=", "--get", "remote.origin.url")
        return self._run("config", *asked).decode(errors="replace").strip()

    @property
    def is_shallow(self) -> bool:
        return (self._folder / "shallow").exists()

    def reaches(self, commit: str) -> bool:
        try:
            self._run("merge-base", "--is-ancestor", commit, "HEAD")
        except NotMined as fault:
            if fault is self._excess:
                raise
            return False
        return True

    def commits(self, *revisions: str) -> Iterator[list[str]]:
        """Yields each commit's hash, parents, author time, commit time and author's e-mail. Parents come first."""
        form = "--format=%H%x00%P%x00%at%x00%ct%x00%ae"
        with self._reading("rev-list", "--topo-order", "--reverse", form, *revisions, "--") as output:
            yield from (line.decode(errors="replace").rstrip("\n").split("\0") for line in output if b"\0" in line)

    def differences(
        self, pairs: Iterable[str], patterns: Sequence[str], with_renames: bool
    ) -> Iterator[list[list[str]]]:
        """For each commit and parent: each file's old mode, mode, old blob, blob, status, and one or two paths."""
        how = ("-M", "-l5000") if with_renames else ("--no-renames",)
        found: list[list[str]] | None = None
        with self._reading(
            "diff-tree", "--stdin", "-r", "-z", "--root", "--always", *how, "--", *patterns, lines=pairs
        ) as output:
            words = _words(output)
            for word in words:
                if found is not None and word.startswith(":"):
                    found.append([*word[1:].split(), next(words), *([next(words)] if " R" in word else [])])
                    continue
                if found is not None:
                    yield found
                found = []
        if found is not None:
            yield found

    def head_files(self) -> Iterator[tuple[str, str]]:
        with self._reading("ls-tree", "-r", "-z", "HEAD") as output:
            for facts, _, path in (word.partition("\t") for word in _words(output)):
                yield path, facts.split()[2]

    def fetch(self, blobs: Collection[str]) -> None:
        """Fetches those of the blobs that are missing. A clone starts without any, if its server supports that."""
        if not blobs or self._address.is_local:
            return
        with self._reading("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)") as output:
            absent = set(blobs).difference(line.decode().strip() for line in output)
        plain = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--quiet")
        for start in range(0, len(ordered := sorted(absent)), 20_000):
            self._run("fetch", *plain, "--stdin", "origin", lines=ordered[start : start + 20_000], outside=True)

    @contextmanager
    def blobs(self) -> Iterator["Blobs"]:
        with self._process(["cat-file", "--batch"], subprocess.PIPE, outside=False) as process:
            assert process.stdin and process.stdout
            yield Blobs(process.stdin, process.stdout)
            process.stdin.close()

    def _run(self, *arguments: str, **options: Any) -> bytes:
        with self._reading(*arguments, **options) as output:
            return output.read()

    @contextmanager
    def _reading(self, *arguments: str, lines: Iterable[str] = (), outside: bool = False) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile(dir=self._folder.parent) as given:
            given.writelines(f"{line}\n".encode() for line in lines)
            given.seek(0)
            with self._process(arguments, given, outside) as process:
                assert process.stdout
                yield process.stdout

    @contextmanager
    def _process(self, arguments: Sequence[str], given: Any, outside: bool) -> Iterator[subprocess.Popen[bytes]]:
        settings = [word for name, value in _SETTINGS.items() for word in ("-c", f"{name}={value}")]
        where = [] if arguments[0] == "clone" else [f"--git-dir={self._folder}"]
        done = threading.Event()
        with (
            tempfile.TemporaryFile(dir=self._folder.parent) as said,
            # In a new process session git has no terminal to prompt on, and can be killed with all its children.
            subprocess.Popen(
                ["git", *settings, *where, *arguments],
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=said,
                env=_environment(outside),
                cwd=self._folder.parent,
                start_new_session=True,
            ) as process,
        ):
            threading.Thread(target=self._watch, args=[process, done, outside], daemon=True).start()
            try:
                yield process
                process.wait()
            except BaseException as error:
                _kill(process)
                if not (self._excess and isinstance(error, Exception)):
                    raise
            finally:
                done.set()
            if excess := self._check(outside):
                raise excess
            if process.returncode:
                said.seek(0)
                raise _explained(said.read(10_000).decode(errors="replace"))

    def _watch(self, process: subprocess.Popen[bytes], done: threading.Event, outside: bool) -> None:
        while not done.wait(0.2):
            if self._check(outside):
                _kill(process)

    def _check(self, may_have_grown: bool) -> NotMined | None:
        if self._stop.is_set() or time.monotonic() > self._deadline:
            self._excess = self._excess or NotMined("too_slow", f"it took over {self._limits.seconds:g} seconds")
        elif may_have_grown and _size(self._folder) > self._limits.megabytes * 10**6:
            self._excess = self._excess or NotMined("too_large", f"its clone is over {self._limits.megabytes:,} MB")
        return self._excess


class Blobs:
    def __init__(self, questions: IO[bytes], answers: IO[bytes]) -> None:
        self._questions, self._answers = questions, answers

    def read(self, sha: str, at_most: int) -> tuple[int, bytes]:
        """Returns the blob's whole size, and its first `at_most` bytes."""
        self._questions.write(f"{sha}\n".encode())
        self._questions.flush()
        if len(header := self._answers.readline().split()) != 3:
            raise NotMined("failed", f"the blob {sha} is missing, so it is a partial or damaged clone")
        size = int(header[2])
        data, left = self._answers.read(min(size, at_most)), size - min(size, at_most) + 1
        while left and (passed := self._answers.read(min(left, 2**20))):
            left -= len(passed)
        return size, data


def _environment(may_go_outside: bool) -> dict[str, str]:
    kept = {n: value for n, value in os.environ.items() if not n.startswith("GIT_") or n.startswith(_PASSED_ON)}
    return kept | {
        # With no protocol allowed, git cannot fetch a missing blob by itself.
        "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file" if may_go_outside else "none",
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_ASKPASS": "",
        "GIT_SSH_COMMAND": "ssh -oBatchMode=yes",
        "GIT_NO_REPLACE_OBJECTS": "1",
        "LC_ALL": "C",
    }


def _words(output: IO[bytes]) -> Iterator[str]:
    rest = b""
    while chunk := output.read(2**16):
        *words, rest = (rest + chunk).split(b"\0")
        yield from (word.decode(errors="backslashreplace") for word in words)


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()


def _size(folder: Path) -> int:
    total = 0
    # git renames and removes files as it goes.
    with suppress(OSError):
        for file in folder.glob("objects/*/*"):
            total += file.stat().st_size
    return total


def _explained(said: str) -> NotMined:
    lines = [line for line in without_credentials(said).splitlines() if line.startswith(("fatal:", "error:"))]
    reason = (lines or said.splitlines() or ["git failed"])[0].removeprefix("fatal: ")[:300]
    if "could not read Username" in reason:
        reason = "it asks for a password, so it is deleted or private"
    return NotMined("gone" if re.search(_GONE, said, re.IGNORECASE) else "failed", without_credentials(reason))
