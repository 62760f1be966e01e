"""`ghnet bundle`: some exports with all that they rest on, in one zip that is tried before it is handed over."""

import platform
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import tomlkit

from ghnet.collect.bundles.choosing import Holding, holding_of, related, verdicts_on_people
from ghnet.collect.bundles.tables import save_tables
from ghnet.errors import GhnetError
from ghnet.inputs.text_files import checksum_of
from ghnet.network.provenance import landed_settings, shown_settings
from ghnet.options.keywords import FILE_KEYWORDS
from ghnet.publish import bundles
from ghnet.publish.files import METHODS
from ghnet.publish.folder import MANIFEST, Manifest, read_manifest, repositories_in
from ghnet.study.command import Command
from ghnet.study.messages.wording import counted, listed
from ghnet.study.reports import BundleReport
from ghnet.study.reproducing import carried_state, rebuild
from ghnet.warehouse.base import Connection, Row
from ghnet.warehouse.parts import EXPORT
from ghnet.workspace import project
from ghnet.workspace.disk import remove_folder
from ghnet.workspace.folder import Workspace

_AGAIN = "Export again, and bundle the new folder."


@dataclass(frozen=True)
class _Trial:
    differences: list[str]
    verdicts: set[Row]
    """What the bundle's own marts decide about the people of the exported repositories."""


def bundle(command: Command, paths: Sequence[Path], out: Path) -> BundleReport:
    exports = _find_exports(paths)
    if out.is_dir() or (out.exists() and not bundles.is_bundle(out)):
        raise GhnetError(f"{out} is in the way, and is no bundle. Choose another --out, such as bundle.zip")
    _report_edits(command, exports)
    own = {found["key"] for m in exports.values() for found in m.get("repositories") or [m["repository"]]}
    needed = own.union(*(manifest["period_set_by"] for manifest in exports.values()))
    out.parent.mkdir(parents=True, exist_ok=True)
    with (
        command.fresh_marts(EXPORT) as connection,
        tempfile.TemporaryDirectory(prefix=".ghnet-", dir=out.parent) as place,
    ):
        holding = holding_of(connection, needed)
        _refuse_changed(command, connection, exports, holding)
        members = _members(command, connection, exports, [holding.labels[key] for key in sorted(own)])
        draft, trials = Path(place).absolute() / "bundle.zip", list[_Trial]()
        for holding in _ever_wider(connection, needed, trials):
            with command.working(f"Trying the bundle, with {counted(len(holding.labels), 'repository')}"):
                _write(connection, holding, exports, members, draft)
                trials.append(_try(draft, needed))
            if not trials[-1].differences:
                break
        else:
            raise GhnetError(
                f"This workspace no longer makes the same files: {listed(trials[-1].differences)}. "
                f"Its data or ghnet may have changed since the export. {_AGAIN}"
            )
        draft.replace(out)
    if others := sorted(label for key, label in holding.labels.items() if key not in own):
        command.warn(f"it also holds {listed(others)}, on which the period or someone's identity depends.")
    command.say(
        f"Wrote {out} ({out.stat().st_size / 10**6:,.1f} MB), and made {counted(len(exports), 'export')} again from "
        "it. It names people, so share it as you would personal data."
    )
    return BundleReport(command.notices, out, sorted(holding.labels.values()))


def _find_exports(paths: Sequence[Path]) -> dict[Path, Manifest]:
    found: dict[Path, Manifest] = {}
    for path in (path.resolve() for path in paths):
        folders = [path] if (path / MANIFEST).exists() or not path.is_dir() else sorted(path.iterdir())
        manifests = {folder: read for folder in folders if "options" in (read := read_manifest(folder))}
        if not manifests:
            raise GhnetError(f"{path} holds no export. Name a folder that `ghnet export` or `ghnet run` wrote.")
        found |= manifests
    for folder, manifest in found.items():
        if manifest["options"].get("pseudonymise"):
            raise GhnetError(
                f"{folder} is pseudonymised. A bundle holds the rows behind an export, which name people and would "
                "give the pseudonyms away. Bundle an export without --pseudonymise, and share it with care."
            )
        if "request" not in manifest:
            raise GhnetError(f"{folder} is from an earlier ghnet, which did not record all its settings. {_AGAIN}")
    # One export may have been copied to a second place.
    return dict({repr(manifest): (folder, manifest) for folder, manifest in found.items()}.values())


def _report_edits(command: Command, exports: Mapping[Path, Manifest]) -> None:
    for folder, manifest in exports.items():
        if names := [n for n, sha in manifest["files"].items() if n != METHODS and checksum_of(folder / n) != sha]:
            command.warn(
                f"{listed(names)} in {folder} changed since the export. The bundle makes the files as they were."
            )


def _refuse_changed(
    command: Command, connection: Connection, exports: Mapping[Path, Manifest], holding: Holding
) -> None:
    settings = msgspec.to_builtins(shown_settings(connection))
    for folder, manifest in exports.items():
        if unknown := [r for r in repositories_in(manifest) if r["key"] not in holding.labels]:
            raise GhnetError(f"{command.warehouse} does not hold {unknown[0]['name']}. Name its workspace with -w.")
        if changed := [name for name, value in settings.items() if manifest["settings"].get(name) != value]:
            raise GhnetError(f"The setting `{changed[0]}` has changed since {folder} was exported. {_AGAIN}")


def _members(
    command: Command, connection: Connection, exports: Mapping[Path, Manifest], names: Sequence[str]
) -> dict[str, Path | bytes]:
    """All but the tables. The settings are those that the marts rest on, so they hold no address and no path."""
    members: dict[str, Path | bytes] = {}
    for number, (folder, manifest) in enumerate(exports.items(), 1):
        members[f"exports/{number}/{MANIFEST}"] = folder / MANIFEST
        for file in filter(None, (manifest["options"][keyword] for keyword in FILE_KEYWORDS)):
            members[f"files/{file['sha256']}"] = _find_file(command.workspace, folder, file["file"], file["sha256"])
    settings = {"repositories": [name for name in names if "/" in name], **landed_settings(connection)}
    if settings.pop("organisations"):
        sheet = Path(command.workspace.settings().attributes)
        members[name := f"files/{checksum_of(sheet)}"] = sheet
        settings["attributes"] = name
    return members | {bundles.SETTINGS: tomlkit.dumps(settings).encode()}


def _find_file(workspace: Workspace, folder: Path, name: str, sha256: str | None) -> Path:
    if not sha256:
        raise GhnetError(f"{folder} read {name} from a pipe, which cannot be read again. Save it as a file. {_AGAIN}")
    for place in (workspace.copy_of(sha256), *(parent / name for parent in (workspace.root, folder, Path()))):
        if checksum_of(place) == sha256:
            return place
    raise GhnetError(
        f"{folder} rests on {name}, which is not found as it was then. Put that version in {workspace.root}"
    )


def _ever_wider(connection: Connection, needed: set[str], trials: Sequence[_Trial]) -> Iterator[Holding]:
    """The exports' own repositories, then those that decided something about their people, then more, then all."""
    yield (held := holding_of(connection, needed))
    verdicts = verdicts_on_people(connection, needed)
    for doubted in (verdicts - trials[-1].verdicts, verdicts):
        if (wider := holding_of(connection, related(connection, needed, doubted))) != held:
            yield (held := wider)
    yield holding_of(connection, None)


def _write(
    connection: Connection,
    holding: Holding,
    exports: Mapping[Path, Manifest],
    members: Mapping[str, Path | bytes],
    zip_file: Path,
) -> None:
    remove_folder(tables := zip_file.with_name("tables"))
    tables.mkdir()
    saved = {f"tables/{file.name}": file for file in save_tables(connection, holding, tables)}
    heads = {
        f"git_version:{read['head_sha']}" for m in exports.values() for read in m.get("history", {}).get("read", ())
    }
    state = {name: value for name, value in carried_state(connection.state()).items() if name in ("simulated", *heads)}
    versions = {**project.versions("duckdb"), "Python": platform.python_version()}
    names = [folder.name for folder in exports]
    index = bundles.Index(bundles.FORMAT, versions, names, sorted(holding.labels.values()), dict(sorted(state.items())))
    bundles.write_bundle(zip_file, index, {**members, **saved})


def _try(zip_file: Path, keys: set[str]) -> _Trial:
    remove_folder(out := zip_file.with_name("trial"))
    quiet = Command(Workspace(out / "workspace"))
    try:
        differences = [
            f"{one.export.name}: {part}" for one in rebuild(quiet, zip_file, out) for part in one.differences
        ]
    except GhnetError as error:
        return _Trial([str(error).rstrip(".")], set())
    with quiet.reading() as connection:
        return _Trial(differences, verdicts_on_people(connection, keys) if differences else set())
