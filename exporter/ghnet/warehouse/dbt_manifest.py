"""What ghnet knows of the dbt project, which is a digest of dbt's manifest.

dbt takes seconds to start, so it is asked once for each version of the project's files, and the answer is cached.
"""

import signal
import sys
from contextlib import suppress
from functools import lru_cache
from importlib import import_module

import msgspec

from ghnet.errors import GhnetError
from ghnet.warehouse.dbt import digest_key, parse_project
from ghnet.warehouse.parts import ModelGraph
from ghnet.workspace.user_cache import filling_cache, read_cached, write_cached


class DbtManifest(msgspec.Struct, frozen=True, eq=False):
    graph: ModelGraph
    fingerprints: frozenset[str]
    """Of the code of all models and seeds."""
    macros: dict[str, dict[str, str]]
    """Each macro's text, under `ghnet` or else under `dbt`, which includes the adapter's."""
    types: dict[str, str]
    """What `dbt.type_int()` and its like return."""
    type_labels: dict[str, str]
    """The adapter's names for types, which dbt's macros look up."""


_last_read: dict[str, DbtManifest] = {}


def dbt_manifest(dialect: str) -> DbtManifest:
    """Of the project's files as they are now."""
    _last_read[dialect] = _manifest_of(dialect, digest_key(dialect))
    return _last_read[dialect]


def last_dbt_manifest(dialect: str) -> DbtManifest:
    """Looks at the files only if nothing has yet. Queries use it, and so match the last check of the marts."""
    return _last_read.get(dialect) or dbt_manifest(dialect)


def prepare_dbt(dialect: str) -> None:
    """For a process that waits to run dbt. The run itself reports a fault in the project."""
    # So that a parse which is cut short removes its files.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with suppress(GhnetError):
        dbt_manifest(dialect)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for name in ("ghnet.warehouse.lean_dbt", "dbt.task.build", f"dbt.adapters.{dialect}"):
        import_module(name)


@lru_cache(4)
def _manifest_of(dialect: str, key: str) -> DbtManifest:
    if found := _cached(key):
        return found
    with filling_cache(key):
        if found := _cached(key):
            return found
        digest = parse_project(dialect, key).encode()
        write_cached(f"{key}.json", digest)
    return msgspec.json.decode(digest, type=DbtManifest)


def _cached(key: str) -> DbtManifest | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(read_cached(f"{key}.json"), type=DbtManifest)
    return None
