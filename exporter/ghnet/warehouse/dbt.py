"""Running dbt on ghnet's project, and keeping its parse of that project."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Protocol

from ghnet.errors import GhnetError
from ghnet.warehouse.dbt_process import run_in_dbt
from ghnet.workspace import project
from ghnet.workspace.folder import Workspace
from ghnet.workspace.user_cache import read_cached, write_cached

_PARSE = Path("target", "partial_parse.msgpack")
_YAML = (".yml", ".yaml")
# Parsing asks nothing of BigQuery. With a token, dbt does not look for the user's credentials either.
_NO_WAREHOUSE = {"GHNET_WORKSPACE": ".", "GHNET_BIGQUERY_PROJECT": "unused", "GHNET_BIGQUERY_TOKEN": "unused"}


class DbtTarget(Protocol):
    """A warehouse, as far as dbt is concerned."""

    target: str
    workspace: Workspace

    def dbt_environment(self) -> Mapping[str, str]: ...

    def advice(self, message: str) -> str: ...


def run_dbt(warehouse: DbtTarget, *arguments: str, on_print: Callable[[str], None] | None = None) -> None:
    folder = warehouse.workspace.root
    _provide_parse(warehouse.target, folder)
    options = _options(warehouse.target, folder, warehouse.workspace.cache)
    command = ["ghnet.warehouse.lean_dbt:main", *arguments, *options]
    if lines := run_in_dbt(command, folder, warehouse.dbt_environment(), on_print):
        advice = warehouse.advice("\n".join(lines))
        raise GhnetError("\n".join([f"dbt failed. Its log is {folder / 'logs' / 'dbt.log'}.", *lines, advice]).strip())


def parse_project(target: str, key: str) -> str:
    """The manifest's digest for that key, as JSON. Also caches dbt's own parse, which is a third of a first build."""
    printed: list[str] = []
    with tempfile.TemporaryDirectory(prefix="ghnet-parse-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        parse_key = _provide_parse(target, folder)
        command = ["ghnet.warehouse.read_dbt_manifest:main", *_options(target, folder, folder)]
        if lines := run_in_dbt(command, folder, _NO_WAREHOUSE, printed.append):
            raise GhnetError("\n".join([f"dbt cannot read the project in {project.ROOT}.", *lines]))
        # The parse would pass for that of the earlier files, and be used once the change is undone.
        if digest_key(target) != key:
            raise GhnetError(f"A file in {project.ROOT} changed while dbt read it. Run the command again.")
        # On BigQuery, dbt would refuse a parse that was made for another dataset.
        if target == "duckdb":
            write_cached(f"{parse_key}.msgpack", (folder / _PARSE).read_bytes())
    return printed[-1]


def digest_key(target: str) -> str:
    """Changes with anything that the digest depends on."""
    return _key(target, (*_YAML, ".csv", ".md", ".py", ".sql"))


def _key(target: str, suffixes: tuple[str, ...]) -> str:
    return hashlib.sha256(f"{project.files_hash(suffixes)} {_parser_version(target)}".encode()).hexdigest()[:16]


@cache
def _parser_version(target: str) -> str:
    readers = [Path(__file__).with_name(f"{name}.py").read_text("utf-8") for name in ("read_dbt_manifest", "lean_dbt")]
    return " ".join([target, *readers, project.dbt_versions()])


def _provide_parse(target: str, folder: Path) -> str:
    """Leaves dbt only a parse of the YAML files as they are now, and returns its key.

    dbt compares other files by content, but YAML files by their times, which an upgrade can keep.
    """
    key, parse, stamp = _key(target, _YAML), folder / _PARSE, (folder / _PARSE).with_suffix(".key")
    parse.parent.mkdir(exist_ok=True)
    if cached := read_cached(f"{key}.msgpack"):
        parse.write_bytes(cached)
    elif not stamp.exists() or stamp.read_bytes() != key.encode():
        parse.unlink(missing_ok=True)
    stamp.write_bytes(key.encode())
    return key


def _options(target: str, folder: Path, profiles: Path) -> list[str]:
    shutil.copyfile(project.PROFILE, profiles / "profiles.yml")
    return [
        *("--target", target, "--project-dir", str(project.ROOT), "--profiles-dir", str(profiles)),
        *("--target-path", str(folder / "target"), "--log-path", str(folder / "logs")),
        *("--quiet", "--no-use-colors", "--no-write-json", "--log-format=json", "--log-format-file=debug"),
        "--log-level-file=info",
    ]
