"""The dbt project that the package carries, and the landing tables that it declares."""

import csv
import hashlib
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ghnet.version import __version__

_PACKAGE = Path(__file__).resolve().parents[1]
ROOT = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]
PROFILE = ROOT / "profiles.yml.example"
_CONFIGURATION = ("dbt_project.yml", "selectors.yml", "vars.yml", "package-lock.yml", ".dbtignore")


@dataclass(frozen=True)
class LandingTable:
    types: Mapping[str, str]
    """Each column's type, in BigQuery's spelling."""
    paths: Mapping[str, tuple[str, ...]]
    """For each JSON column, the paths that are kept."""
    list_number: int | None = None
    """Counts up each time that those paths change."""


def read_yaml(path: str | Path) -> Any:
    # Imported late: `--help` reads a seed through this module, and must stay quick.
    import yaml

    return yaml.load((ROOT / path).read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def paths_version() -> str:
    """What a receipt records of the list of paths that its events were read under."""
    return f"list {landing_tables()['landing_events'].list_number}"


@cache
def landing_tables() -> dict[str, LandingTable]:
    return {
        table["identifier"]: LandingTable(
            types={column["name"]: column["data_type"] for column in table["columns"]},
            paths={c["name"]: tuple(c["config"]["meta"]["paths"]) for c in table["columns"] if "config" in c},
            list_number=max(
                (c["config"]["meta"].get("list_number", 0) for c in table["columns"] if "config" in c), default=None
            ),
        )
        for source in read_yaml("models/_landing.yml")["sources"]
        for table in source["tables"]
    }


@cache
def code_hash() -> str:
    """Changes with any module, query, model or macro."""
    files = [*_PACKAGE.glob("**/*.py"), *_PACKAGE.glob("**/*.sql"), *ROOT.glob("macros/**/*.sql")]
    files += ROOT.glob("models/**/*.sql")
    # Git may check a file out with either kind of line ending.
    texts = sorted({file.read_bytes().replace(b"\r\n", b"\n") for file in files})
    return hashlib.sha256(b"".join(texts)).hexdigest()[:12]


@cache
def versions(dialect: str, with_plots: bool = False) -> Mapping[str, str]:
    """Of ghnet, and of the libraries that work out its results."""
    # Imported late, since it takes a quarter of the time of `ghnet --help`.
    from importlib.metadata import version

    packages = [
        "dbt-core",
        f"dbt-{dialect}",
        *["duckdb"] * (dialect == "duckdb"),
        "igraph",
        *["matplotlib"] * with_plots,
    ]
    return {"ghnet": __version__, "code": code_hash(), **{name: version(name) for name in packages}}


@cache
def dbt_versions() -> str:
    """Changes with any release of dbt's packages, or of Jinja."""
    from importlib.metadata import distributions

    names = ("jinja2", "dbt-core", "dbt-common", "dbt-adapters", "dbt-duckdb", "dbt-bigquery")
    return "-".join(found.version for name in names for found in distributions(name=name))


def seed_hashes() -> dict[str, str]:
    """They show whether a seed was edited."""
    texts = {file.stem: file.read_bytes().replace(b"\r\n", b"\n") for file in sorted(ROOT.glob("seeds/*.csv"))}
    return {name: hashlib.sha256(text).hexdigest()[:12] for name, text in texts.items()}


def seed(name: str) -> list[dict[str, str]]:
    with (ROOT / "seeds" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def files_hash(suffixes: tuple[str, ...]) -> str:
    """Of the project's configuration, its files of these kinds, and the environment variables that they name."""
    files = [PROFILE, *(ROOT / name for name in _CONFIGURATION)]
    for folder in _source_folders():
        found = (Path(parent, name) for parent, _, names in os.walk(ROOT / folder) for name in names)
        files += sorted(file for file in found if file.name.endswith(suffixes))
    text = b"\0".join(os.fsencode(file) + b"\0" + file.read_bytes() for file in files if file.exists())
    # ghnet's own variables say where to connect, which does not change the models.
    variables = [os.environ.get(name.decode()) for name in re.findall(rb"env_var\(\W+(?!GHNET_)(\w+)", text)]
    return hashlib.sha256(text + ascii(variables).encode()).hexdigest()


def _source_folders() -> list[str]:
    from yaml import YAMLError

    folders = {"macros", "models", "seeds"}
    # dbt says what is wrong with a file that cannot be read.
    with suppress(OSError, YAMLError, AttributeError, TypeError):
        declared = read_yaml("dbt_project.yml")
        for setting in ("macro-paths", "model-paths", "seed-paths"):
            folders.update(map(str, declared.get(setting, ())))
    return sorted(folders)
