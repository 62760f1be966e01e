"""Keeping Jinja's compiled templates in the user's cache. Compiling one takes longer than rendering it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache

from ghnet.workspace.project import dbt_versions
from ghnet.workspace.user_cache import cache_folder


def compile_once(environment: Environment, source: Any, *arguments: Any, **keywords: Any) -> Any:
    """Stands in for `Environment.compile`. Jinja itself caches only the templates that a loader reads from files."""
    compile_anew: Callable[..., Any] = Environment.compile
    if arguments or keywords or not isinstance(source, str) or not (kept := _kept()):
        return compile_anew(environment, source, *arguments, **keywords)
    bucket = kept.get_bucket(environment, f"{dbt_versions()} {type(environment).__name__} {source}", None, source)
    if bucket.code is None:
        bucket.code = compile_anew(environment, source)
        with suppress(OSError):
            kept.set_bucket(bucket)
    return bucket.code


@cache
def _kept() -> FileSystemBytecodeCache | None:
    folder = cache_folder()
    return FileSystemBytecodeCache(str(folder), "%s.jinja") if folder else None
