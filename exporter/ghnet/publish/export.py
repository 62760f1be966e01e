"""Writing each network that has been read into a folder of its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from ghnet.errors import GhnetError
from ghnet.network.export_limits import NetworkSize
from ghnet.network.findings import ReadNetwork, Summary
from ghnet.network.reading import Unmeasured, read_networks
from ghnet.network.repositories import NetworkSubject, Repository, subjects_of
from ghnet.options import ExportOptions
from ghnet.publish.export_size import bytes_of, refuse_past_the_disk
from ghnet.publish.files import METHODS, reserved_names, write_files
from ghnet.publish.folder import ExportFolder, check_folder
from ghnet.publish.manifest import manifest_of
from ghnet.publish.methods import methods_text
from ghnet.warehouse.base import Connection
from ghnet.workspace.workers import Pool, cores

# A worker takes as long to start as twenty small networks to write. Reading keeps about four of them busy.
_NETWORKS_WORTH_WORKERS = 40
_MOST_WORKERS = 4
# Several networks wait for each worker, so large ones would multiply the memory that an export takes.
_MOST_ACTS_FOR_A_WORKER = 50_000

_NetworkToWrite = tuple[Unmeasured, ExportFolder]


def export(
    connection: Connection,
    repositories: Sequence[Repository],
    options: ExportOptions,
    out: Path,
    secret: bytes = b"",
    provenance: Mapping[str, object] | None = None,
    on_size: Callable[[int], None] = lambda _: None,
) -> list[Summary]:
    """Writes nothing unless every network and every folder will do. `on_size` is told about how many bytes it will."""

    def judge_size(options: ExportOptions, sizes: Sequence[NetworkSize]) -> None:
        size = sum(bytes_of(options, *size) for size in sizes)
        refuse_past_the_disk(size, out)
        on_size(size)

    folders = [_folder_of(subject, out, options) for subject in subjects_of(repositories, options)]
    for folder in folders:
        folder.check()
    networks = read_networks(connection, repositories, options, secret, provenance, on_sizes=judge_size)
    jobs = zip(networks, folders, strict=True)
    if len(folders) < _NETWORKS_WORTH_WORKERS or cores() < 2:
        return list(map(_finish, jobs))
    return _finish_side_by_side(jobs)


def _finish(job: _NetworkToWrite, on_bytes: object = None) -> Summary:
    network, folder = job
    return _write(network.measured(), folder)


def _finish_side_by_side(jobs: Iterable[_NetworkToWrite]) -> list[Summary]:
    written, begun = [], set[ExportFolder]()

    def small_ones() -> Iterator[_NetworkToWrite]:
        for network, folder in jobs:
            if network.acts > _MOST_ACTS_FOR_A_WORKER:
                written.append(_finish((network, folder)))
            else:
                begun.add(folder)
                yield network, folder

    try:
        with Pool(_finish, min(cores(), _MOST_WORKERS), _MOST_WORKERS) as pool:
            for (_, folder), summary in pool.run(small_ones(), lambda _: None):
                begun.remove(folder)
                written.append(summary)
    finally:
        # Entering and leaving clears away what a worker left when it was stopped.
        for folder in begun:
            with suppress(GhnetError, OSError), folder:
                pass
    return written


def write_network(read: ReadNetwork, out: Path) -> Summary:
    """The folder that an export to `out` would write."""
    check_folder(out)
    return _write(read, _folder_of(read.subject, out, read.content.options))


def _folder_of(subject: NetworkSubject, out: Path, options: ExportOptions) -> ExportFolder:
    reserved = reserved_names(subject.stem, options)
    return ExportFolder(out / subject.folder_name, subject.stem, reserved, subject.identity)


def _write(read: ReadNetwork, folder: ExportFolder) -> Summary:
    network = read.content
    with folder:
        write_files(folder, read.subject.stem, read.title, network, read.measured)
        manifest = manifest_of(read)
        folder.write(METHODS, methods_text(msgspec.to_builtins(manifest)))
        folder.publish(manifest)
    return read.summary(folder.path)
