"""dbt, spared the work that ghnet's own runs have no use for. This runs in dbt's process.

Each change saves time, and alters no result. They reach into dbt, so pyproject.toml holds dbt to tested versions.
"""

import json
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any

from dbt.cli.main import cli
from dbt.parser import read_files
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.events.base_types import BaseEvent, DebugLevel, EventLevel
from dbt_common.events.event_manager_client import get_event_manager

from ghnet.warehouse.compiled_templates import compile_once
from ghnet.workspace.project import dbt_versions
from ghnet.workspace.user_cache import read_cached, write_cached

_TESTS = ("data_tests", "unit_tests")
_replace: Callable[[object, str, object], None] = setattr


def main() -> None:
    lighten()
    cli()


def lighten() -> None:
    _drop_debug_events()
    _replace(MacroFuzzEnvironment, "compile", compile_once)
    _replace(dbtClassMixin, "json_schema", classmethod(_kept_schema(vars(dbtClassMixin)["json_schema"])))
    # ghnet runs no tests, and they are two thirds of the nodes that dbt would parse, load and search.
    read_yaml = vars(read_files)["yaml_from_file"]
    _replace(read_files, "yaml_from_file", lambda source_file, **_: _without_tests(read_yaml(source_file)))


def _drop_debug_events() -> None:
    """dbt would word two dozen of them for each model, for both of its logs, neither of which takes them."""
    fire = get_event_manager().fire_event

    def fire_unless_debug(event: BaseEvent, level: EventLevel | None = None, *more: Any, **keywords: Any) -> None:
        if (level or event.level_tag()) != EventLevel.DEBUG:
            fire(event, level, *more, **keywords)

    def message_when_needed(event: BaseEvent) -> object:
        BaseEvent.__init__(event, **vars(event)["fields"])
        return vars(event)["pb_msg"]

    def note_fields(event: BaseEvent, **fields: object) -> None:
        vars(event)["fields"] = fields

    (message := cached_property(message_when_needed)).__set_name__(DebugLevel, "pb_msg")
    _replace(DebugLevel, "pb_msg", message)
    _replace(DebugLevel, "__init__", note_fields)
    _replace(get_event_manager(), "fire_event", fire_unless_debug)


def _kept_schema(build: Any) -> Callable[[type], Any]:
    """dbt works out the JSON schemas of its own settings at every start."""

    @cache
    def schema_of(settings: type) -> Any:
        name = f"{settings.__module__}.{settings.__name__}-{dbt_versions()}.json"
        if kept := read_cached(name):
            return json.loads(kept)
        write_cached(name, json.dumps(schema := build.__func__(settings), default=str).encode())
        return schema

    return schema_of


def _without_tests(declared: Any) -> Any:
    if isinstance(declared, dict):
        return {key: _without_tests(value) for key, value in declared.items() if key not in _TESTS}
    return [_without_tests(item) for item in declared] if isinstance(declared, list) else declared
