"""The dbt project that the package carries, and the landing tables that it declares."""

import csv
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "dbt_project" if (_PACKAGE / "dbt_project").is_dir() else _PACKAGE.parents[1]
PROFILE = ROOT / "profiles.yml.example"


@dataclass(frozen=True)
class LandingTable:
    types: Mapping[str, str]
    """Each column's type, in BigQuery's spelling."""
    paths: Mapping[str, tuple[str, ...]]
    """For each JSON column, the paths that are kept."""


@cache
def landing_tables() -> dict[str, LandingTable]:
    # Imported late: `--help` reads a seed through this module, and must stay quick.
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    sources = yaml.load((ROOT / "models" / "_landing.yml").read_bytes(), loader)["sources"]
    return {
        table["identifier"]: LandingTable(
            types={column["name"]: column["data_type"] for column in table["columns"]},
            paths={c["name"]: tuple(c["config"]["meta"]["paths"]) for c in table["columns"] if "config" in c},
        )
        for source in sources
        for table in source["tables"]
    }


def seed(name: str) -> list[dict[str, str]]:
    with (ROOT / "seeds" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def fingerprint() -> str:
    """Changes whenever a model, macro or seed does."""
    files = [path for folder in ("macros", "models", "seeds") for path in (ROOT / folder).rglob("*.*")]
    digest = hashlib.sha256()
    for path in sorted([ROOT / "dbt_project.yml", *files]):
        digest.update(path.relative_to(ROOT).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()
