"""`ghnet reproduce`: a bundle's exports, made again in a new workspace."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from ghnet.collect.bundles.tables import bundled_tables
from ghnet.errors import GhnetError
from ghnet.inputs.names import parse_names_and_keys
from ghnet.inputs.text_files import checksum_of
from ghnet.options import ExportOptions
from ghnet.options.commands import Target
from ghnet.options.declaring import read_options
from ghnet.options.keywords import FILE_KEYWORDS
from ghnet.publish import bundles
from ghnet.publish.export import export
from ghnet.publish.files import METHODS
from ghnet.publish.folder import CHECKSUMS, MANIFEST, Manifest, check_folder, read_manifest, repositories_in
from ghnet.study.command import Command
from ghnet.study.exporting import opened
from ghnet.study.messages.wording import counted, listed
from ghnet.study.reports import Listing
from ghnet.warehouse.duckdb import DuckDBWarehouse
from ghnet.workspace.disk import remove_folder
from ghnet.workspace.folder import Workspace
from ghnet.workspace.settings import Settings


class Export(NamedTuple):
    """One of a bundle's, with what its manifest says of how it was asked for."""

    name: str
    manifest: Manifest
    checksum: str | None
    keys: list[str]
    options: ExportOptions


@dataclass(frozen=True)
class Comparison:
    export: Export
    folder: Path

    @cached_property
    def files(self) -> dict[str, bool]:
        """Whether each agrees."""
        theirs = self.export.manifest["files"] | {MANIFEST: self.export.checksum}
        ours = {file.name: checksum_of(file) for file in self.folder.glob("*")}
        return {name: theirs.get(name) == ours.get(name) for name in {**theirs, **ours}}

    def changes(self, section: str | None = None) -> dict[str, tuple[object, object]]:
        """What differs between the manifests, or in a section of them: the authors' value, and ours."""
        theirs, ours = (
            m.get(section, {}) if section else m for m in (self.export.manifest, read_manifest(self.folder))
        )
        return {name: pair for name in {**theirs, **ours} if (pair := (theirs.get(name), ours.get(name)))[0] != pair[1]}

    @property
    def differences(self) -> list[str]:
        """The files and the parts of the manifest that differ, apart from those that only record the software."""
        files = [
            name for name, agrees in self.files.items() if not agrees and name not in (MANIFEST, METHODS, CHECKSUMS)
        ]
        return files + [
            f"`{part}` in {MANIFEST}" for part in self.changes() if part not in ("versions", "seeds", "files")
        ]


def reproduce(command: Command, bundle: Path, out: Path) -> Listing:
    check_folder(out)
    if out.exists() and any(out.iterdir()):
        raise GhnetError(f"{out} is not empty, and a bundle is reproduced in a new workspace. Choose another --out.")
    found = rebuild(command, bundle, out)
    verdicts = [
        (one.folder.relative_to(out / "networks").as_posix(), name, agrees)
        for one in found
        for name, agrees in one.files.items()
    ]
    rows = command.table(("export", "file", "agrees"), verdicts)
    command.say(f"To look further: ghnet -w {shlex.quote(str(out / 'workspace'))} explore")
    if not (differing := sum(not agrees for *_, agrees in verdicts)):
        command.say(f"All {counted(len(verdicts), 'file')} of {counted(len(found), 'export')} agree, byte for byte.")
        return Listing(command.notices, rows, written=[one.folder for one in found])
    places = [f"In {one.export.name}: {listed(parts)}." for one in found if (parts := one.differences)]
    raise GhnetError(
        "\n".join(
            [
                f"{differing:,} of {counted(len(verdicts), 'file')} differ from the authors'.",
                *(places or ["All the networks and tables agree. Only the files that record the versions do not."]),
                _other_software(found),
            ]
        )
    )


def _other_software(found: Sequence[Comparison]) -> str:
    versions = {
        f"{name} was {theirs or 'not used'} and is {ours or 'not used'}"
        for one in found
        for name, (theirs, ours) in one.changes("versions").items()
    }
    seeds = {f"the seed {name} is not the same" for one in found for name in one.changes("seeds")}
    if not versions | seeds:
        return "No version differs. Please report this as a fault of ghnet."
    return f"{listed(sorted(versions) + sorted(seeds))!s}. Install the authors' versions, and try again."


def rebuild(command: Command, bundle: Path, out: Path) -> list[Comparison]:
    """A bundle that is refused leaves nothing behind."""
    workspace, is_new = Workspace(out.absolute() / "workspace"), not out.exists()
    try:
        with workspace.writing() as scratch:
            index = bundles.unpack_bundle(bundle, unpacked := scratch / "bundle")
            with _refusing(bundle):
                exports = _install(workspace, index, unpacked)
    except BaseException:
        remove_folder(out if is_new else workspace.root)
        raise
    inner = replace(command, workspace=workspace, target=Target.DUCKDB)
    return list(_export_all(inner, exports, out / "networks"))


class _TooManyRows(Exception):
    pass


@contextmanager
def _refusing(bundle: Path) -> Iterator[None]:
    try:
        yield
    except _TooManyRows:
        raise GhnetError(f"{bundle} is too large: a bundle may have {bundles.MAX_ROWS:,} rows.") from None
    except (
        GhnetError,
        msgspec.MsgspecError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        FileNotFoundError,
    ) as error:
        cause = (
            str(error).partition("\n")[0].rstrip(".")[:300]
            if isinstance(error, GhnetError)
            else "a part of it is amiss"
        )
        raise bundles.altered(bundle, cause) from error


def _install(workspace: Workspace, index: bundles.Index, unpacked: Path) -> list[Export]:
    if (unpacked / "files").exists():
        (unpacked / "files").rename(workspace.root / "files")
    files = {f"files/{file.name}" for file in workspace.root.glob("files/*")}
    settings = msgspec.toml.decode((unpacked / bundles.SETTINGS).read_bytes(), type=Settings)
    if settings.bots.file or settings.attributes not in ("", *files):
        raise GhnetError("its ghnet.toml names a file outside it")
    (unpacked / bundles.SETTINGS).replace(workspace.settings_file)
    with DuckDBWarehouse(workspace).writing() as connection:
        tables = sorted(unpacked.glob("tables/*"))
        if unknown := [file.stem for file in tables if file.stem not in bundled_tables()]:
            raise GhnetError(f"no bundle has a table {unknown[0]}")
        if sum(map(connection.rows_in_parquet, tables)) > bundles.MAX_ROWS:
            raise _TooManyRows
        for file in tables:
            connection.land_parquet(file.stem, bundled_tables()[file.stem], file)
        connection.set_state(**carried_state(index.state))
    return [
        _export_of(workspace, name, unpacked / "exports" / str(number) / MANIFEST)
        for number, name in enumerate(index.exports, 1)
    ]


def carried_state(state: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in state.items() if name == "simulated" or name.startswith("git_version:")}


def _export_of(workspace: Workspace, name: str, path: Path) -> Export:
    manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
    for section in ("files", "versions", "seeds"):
        msgspec.convert(manifest[section], dict[str, str])
    given, stored = dict(manifest["request"]), {file.name: file for file in workspace.root.glob("files/*")}
    for keyword in given.keys() & FILE_KEYWORDS:
        # The manifest has the file's name, so the copy must have it too.
        file, checksum = given[keyword], manifest["options"][keyword]["sha256"]
        if file != Path(file).name or file in ("", "..") or checksum not in stored:
            raise GhnetError(f"it lacks the file {file!r}")
        (copy := workspace.root / "named" / checksum / file).parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(stored[checksum].read_bytes())
        given[keyword] = copy
    keys = [found["key"] for found in repositories_in(manifest)]
    keys = parse_names_and_keys([*keys, *manifest["period_set_by"]])
    if (options := read_options(ExportOptions, given)).pseudonymise:
        raise GhnetError("it asks for pseudonyms")
    return Export(name, manifest, checksum_of(path), keys, options)


def _export_all(command: Command, exports: Sequence[Export], out: Path) -> Iterator[Comparison]:
    """Exports that one command could have made are made by one. Where two share a name, each command gets a folder."""
    commands = defaultdict[str, list[Export]](list)
    for one in exports:
        asked = {part: one.manifest.get(part) for part in ("request", "options", "cohort", "repositories")}
        commands[repr((asked, [wave.get("hours") for wave in one.manifest.get("coverage", ())]))].append(one)
    is_crowded = len({one.name.lower() for one in exports}) < len(exports)
    for number, together in enumerate(commands.values(), 1):
        place, first = out / str(number) if is_crowded else out, together[0]
        wanted = {one.manifest["repository"]["key"]: one for one in together}
        about = {"cohort": first.manifest["cohort"]} if "cohort" in first.manifest else {}
        keys, draft = sorted({key for one in together for key in one.keys}), command.workspace.cache / "networks"
        with opened(command, keys, first.options) as source:
            made = export(source.connection, source.repositories, source.options, draft, b"", about)
        place.mkdir(parents=True, exist_ok=True)
        # The others only set the period.
        for summary in (summary for summary in made if summary.key in wanted):
            yield Comparison(wanted.pop(summary.key), summary.folder.rename(place / summary.folder.name))
        remove_folder(draft)
        if wanted:
            raise GhnetError(f"The bundle's rows make no network of {next(iter(wanted.values())).name}.")
