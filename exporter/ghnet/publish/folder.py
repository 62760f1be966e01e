"""Replacing an export's folder in one step, and touching only files that ghnet wrote."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from ghnet.errors import GhnetError
from ghnet.inputs.text_files import checksum_of
from ghnet.workspace.disk import remove_file, remove_folder, sole_writer

Manifest = dict[str, Any]

MANIFEST, CHECKSUMS = "manifest.json", "SHA256SUMS"

_BATCH_BYTES = 4 << 20


def check_folder(out: Path) -> None:
    if any(path.is_file() for path in (out, *out.parents)):
        raise GhnetError(f"--out needs a folder, and a file is in the way of {out}. Choose another.")


class ExportFolder:
    """Files go to a hidden sibling, which takes the folder's place once it is whole. A second writer waits.

    `names` are the files other than waves that it must not find there, unless ghnet wrote them.
    """

    def __init__(self, path: Path, stem: str, names: Set[str], subject: Mapping[str, object]) -> None:
        self.path = path
        real = path.resolve()
        self._real = real
        self._draft = real.with_name(f".{real.name}.draft")
        self._previous = real.with_name(f".{real.name}.previous")
        self._wave = re.compile(rf"{re.escape(stem)}_\d+\.graphml", re.IGNORECASE)
        self._taken = {name.lower() for name in (*names, MANIFEST, CHECKSUMS)}
        self._subject = subject
        self._checked_at: int | None = None
        self._checksums: dict[str, str] = {}

    def check(self) -> None:
        """Refuse if writing would lose something that ghnet cannot make again. Entering does this too."""
        if self._real.exists() or self._previous.exists():
            with sole_writer(self._real):
                self._check()

    def _check(self) -> None:
        self._finish_swap()
        if not self._real.exists() or self._real.stat().st_mtime_ns == self._checked_at:
            return
        if not self._real.is_dir():
            raise GhnetError(f"{self.path} is a file, where a folder must go. Move it or choose another --out.")
        earlier = read_manifest(self._real).get("repository", self._subject)
        if earlier["key"] != self._subject["key"] and earlier["name"] != self._subject["name"]:
            raise GhnetError(f"{self.path} holds an export of {earlier['name']}. Choose another --out.")
        ours = _own_files(self._real)
        for entry in sorted(self._real.iterdir()):
            if entry.name not in ours and (entry.name.lower() in self._taken or self._wave.fullmatch(entry.name)):
                raise GhnetError(
                    f"{self.path / entry.name} is in the way, and ghnet did not write it or it has been changed "
                    "since. Move it or choose another --out."
                )
        self._checked_at = self._real.stat().st_mtime_ns

    def __enter__(self) -> "ExportFolder":
        self._real.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            stack.enter_context(sole_writer(self._real))
            self._check()
            remove_folder(self._draft)
            self._draft.mkdir()
            stack.callback(remove_folder, self._draft)
            stack.callback(self._finish_swap)
            self._threads = stack.enter_context(ThreadPoolExecutor(2))
            self._leaving = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._leaving.close()

    def write(self, name: str, content: str | bytes | Iterable[bytes]) -> None:
        data = content.encode() if isinstance(content, str) else content
        with self._writing(name) as write:
            for part in [data] if isinstance(data, bytes) else data:
                write(part)

    @contextmanager
    def open(self, name: str) -> Iterator[Callable[[Iterable[str]], None]]:
        """Yields a function that appends lines, for a file too large to hold."""

        def write_lines(lines: Iterable[str]) -> None:
            # A line may be long, so each batch is sized by the one before.
            rest, count = iter(lines), 1
            while batch := list(islice(rest, count)):
                write(data := "".join(batch).encode())
                count = min(8 * count, 1 + count * _BATCH_BYTES // (len(data) + 1))

        with self._writing(name) as write:
            yield write_lines

    @contextmanager
    def _writing(self, name: str) -> Iterator[Callable[[bytes], None]]:
        digest, pending = hashlib.sha256(), list[Future[object]]()

        def finish() -> None:
            while pending:
                pending.pop().result()

        def write(data: bytes) -> None:
            """A large part is hashed and written while the next is made."""
            finish()
            for step in (digest.update, file.write):
                if len(data) > _BATCH_BYTES // 16:
                    pending.append(self._threads.submit(step, data))
                else:
                    step(data)

        with (self._draft / name).open("wb") as file:
            yield write
            finish()
        self._checksums[name] = digest.hexdigest()

    def publish(self, manifest: Mapping[str, object]) -> None:
        self.write(CHECKSUMS, checksum_lines(self._checksums))
        text = msgspec.json.format(msgspec.json.encode({**manifest, "files": self._checksums}), indent=1)
        (self._draft / MANIFEST).write_bytes(text + b"\n")
        if self._real.exists():
            self._real.rename(self._previous)
        self._draft.rename(self._real)

    def _finish_swap(self) -> None:
        """Bring the user's files over from the folder that was replaced. Also mends a swap that was cut off."""
        if not self._previous.exists():
            return
        if not self._real.exists():
            self._previous.rename(self._real)
            return
        ours = _own_files(self._previous)
        # The manifest goes last: it is what tells our files from theirs.
        for entry in sorted(self._previous.iterdir(), key=lambda entry: entry.name == MANIFEST):
            if entry.name in ours:
                remove_file(entry)
            elif (self._real / entry.name).exists():
                raise GhnetError(f"{entry} was set aside by an export that was cut off. Move it or delete it.")
            else:
                entry.rename(self._real / entry.name)
        self._previous.rmdir()


def checksum_lines(checksums: Mapping[str, str]) -> str:
    """As `sha256sum --check` reads them."""
    return "".join(f"{checksum}  {name}\n" for name, checksum in checksums.items())


def read_manifest(folder: Path) -> Manifest:
    """Empty unless ghnet wrote one there."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        return manifest if {"versions", "repository", "files"} <= manifest.keys() else {}
    except (OSError, ValueError, AttributeError):
        return {}


def repositories_in(manifest: Mapping[str, Any]) -> list[Mapping[str, str]]:
    """The `name` and `key` of each one in its network."""
    return list(manifest.get("repositories") or [manifest["repository"]])


def _own_files(folder: Path) -> set[str]:
    """The files that are still just as the folder's manifest lists them."""
    manifest = read_manifest(folder)
    if not manifest:
        return set()
    listed = (entry for entry in folder.iterdir() if entry.name in manifest["files"] and entry.is_file())
    return {entry.name for entry in listed if checksum_of(entry) == manifest["files"][entry.name]} | {MANIFEST}
