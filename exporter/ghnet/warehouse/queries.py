"""Reading ghnet's queries and compiling them, with the macros of dbt's manifest and without starting dbt.

A query is a Jinja template, as a model is. It calls the project's macros and dbt's, so that it shares their definitions
and their spelling for each warehouse, and `part(path)` stands for another query of the package. `{{ name }}` is a bound
parameter, never text in the SQL; its value can be tested with `{% if %}`. A macro that needs the warehouse, vars or
the state of a run is refused by name.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from importlib import resources
from typing import TYPE_CHECKING, Any

from ghnet.errors import GhnetError
from ghnet.warehouse.dbt_manifest import DbtManifest, last_dbt_manifest

if TYPE_CHECKING:
    from jinja2 import Template
    from jinja2.runtime import Context

_NAME = re.compile(r"\{\{ (\w+) \}\}")
_MARKS = {"duckdb": "$", "bigquery": "@"}


class _Parameter:
    def __init__(self, value: object, spell: Callable[[], str]) -> None:
        self.value = value
        self._spell = spell

    def __str__(self) -> str:
        return self._spell()

    def __bool__(self) -> bool:
        return bool(self.value)

    def __eq__(self, other: object) -> bool:
        return self.value == other

    def __hash__(self) -> int:
        return hash(self.value)


class _Returned(Exception):
    """How a dbt macro gives back a value."""


@cache
def read_query(package: str | None, name: str) -> str:
    """From the `sql` folder beside the module that runs it."""
    return (resources.files(package or __package__) / "sql" / f"{name}.sql").read_text(encoding="utf-8")


def bound_query(sql: str, dialect: str, parameters: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    """The SQL, and those of the parameters that it uses."""
    mark = _MARKS[dialect]
    text = _render(sql, dialect, parameters, lambda name: mark + name)
    used = parameters.keys() & re.findall(rf"\{mark}(\w+)", text)
    return text, {name: parameters[name] for name in sorted(used)}


def literal_query(sql: str, dialect: str, parameters: Mapping[str, object], literal: Callable[[Any], str]) -> str:
    """With its values in place, for a person to read and edit."""
    text = _render(sql, dialect, parameters, lambda name: literal(parameters[name]))
    return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())


def _render(sql: str, dialect: str, parameters: Mapping[str, object], spell: Callable[[str], str]) -> str:
    if "{{" not in sql and "{%" not in sql:
        return sql
    # A query with nothing but parameters needs no manifest, for which dbt may have to start.
    if not re.search(r"\{[{%#]", _NAME.sub("", sql)) and parameters.keys() >= set(_NAME.findall(sql)):
        return _NAME.sub(lambda found: spell(found[1]), sql)
    wrapped = {name: _Parameter(value, partial(spell, name)) for name, value in parameters.items()}
    return _compiler(dialect, last_dbt_manifest(dialect)).template(sql).render(wrapped)


class _Namespace:
    """Such as `adapter`. An error about a member that it lacks gives the member's whole name."""

    def __init__(self, name: str, members: Mapping[str, object]) -> None:
        self._name = name
        vars(self).update(members)

    def __getitem__(self, member: str) -> object:
        from jinja2 import StrictUndefined

        return vars(self).get(member) or StrictUndefined(name=f"{self._name}.{member}")


class _Compiler:
    def __init__(self, dialect: str, manifest: DbtManifest) -> None:
        # Imported late: many commands run only queries that are plain SQL.
        from jinja2 import Environment, StrictUndefined, pass_context

        from ghnet.warehouse.compiled_templates import compile_once

        own, of_dbt = (
            {name: partial(self._call, name, text) for name, text in manifest.macros[package].items()}
            for package in ("ghnet", "dbt")
        )
        of_dbt |= {name: partial(str, spelling) for name, spelling in manifest.types.items()}
        self._dialect, self._graph, self._macros = dialect, manifest.graph, of_dbt | own
        self._templates: dict[str, Template] = {}
        labels = manifest.type_labels
        namespaces: dict[str, Mapping[str, object]] = {
            "ghnet": own,
            "dbt": of_dbt,
            "adapter": {"dispatch": self._dispatch},
            "api": {
                "Column": _Namespace("api.Column", {"translate_type": lambda name: labels.get(name.upper(), name)})
            },
            "target": {"type": dialect},
            "exceptions": {"raise_compiler_error": _refuse},
        }
        self._environment = Environment(
            undefined=StrictUndefined, extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"]
        )
        vars(self._environment)["compile"] = partial(compile_once, self._environment)
        self._environment.globals |= self._macros | {
            name: _Namespace(name, found) for name, found in namespaces.items()
        }
        self._environment.globals |= {"part": pass_context(partial(self._part)), "ref": self._ref, "return": _give_back}

    def template(self, text: str) -> "Template":
        if text not in self._templates:
            self._templates[text] = self._environment.from_string(text)
        return self._templates[text]

    def _call(self, name: str, text: str, /, *arguments: object, **keywords: object) -> object:
        from jinja2 import TemplateError

        try:
            # A template does not give out a name that starts with an underscore, as some of dbt's macros do.
            module: Any = self.template(f"{text}{{% set called_macro = {name} %}}").module
            return module.called_macro(*arguments, **keywords)
        except _Returned as returned:
            return returned.args[0]
        except TemplateError as error:
            raise GhnetError(
                f"The macro {name} is used by ghnet's own queries, which are compiled without a running dbt. "
                f"There, {error.message}."
            ) from error

    def _dispatch(self, macro_name: str, macro_namespace: str | None = None) -> object:
        return self._macros.get(f"{self._dialect}__{macro_name}") or self._macros[f"default__{macro_name}"]

    def _part(self, context: "Context", path: str, /, **more: object) -> str:
        text = (resources.files("ghnet") / f"{path}.sql").read_text(encoding="utf-8")
        return self.template(text).render({**context.get_all(), **more})

    def _ref(self, *package_and_name: str) -> str:
        if (name := package_and_name[-1]) not in self._graph.nodes:
            _refuse(f"One of ghnet's queries reads {name}, which the dbt project does not build as a table or a view.")
        return name


_compiler = lru_cache(4)(_Compiler)


def _give_back(value: object) -> None:
    raise _Returned(value)


def _refuse(message: str) -> None:
    raise GhnetError(message)
