"""The parts of the dbt project, as selectors.yml defines them. Each is built, and goes stale, as a whole."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ghnet import project


@dataclass(frozen=True)
class Part:
    name: str
    needs: tuple["Part", ...] = ()


CORE = Part("core")
GRAPH = Part("graph", (CORE,))
MENTIONS = Part("mentions")
LIBRARIES = Part("libraries")
PARTS = (CORE, GRAPH, MENTIONS, LIBRARIES)


def with_needs(parts: Sequence[Part]) -> list[Part]:
    """In the order of building."""
    return [part for part in PARTS if any(part is other or part in other.needs for other in parts)]


@cache
def nodes_of(part: Part) -> frozenset[str]:
    """The names of its models and seeds."""
    if part is CORE:
        return frozenset(project.node_files()).difference(*map(nodes_of, PARTS[1:]))
    [selector] = (found for found in project.read_yaml("selectors.yml")["selectors"] if found["name"] == part.name)
    chosen = tuple(
        f"{path}{os.sep}" for rule in selector["definition"]["union"] for path in project.ROOT.glob(rule["path"])
    )
    return frozenset(name for name, file in project.node_files().items() if f"{file}{os.sep}".startswith(chosen))


def named_in(sql: str) -> tuple[Part, ...]:
    """The parts whose tables a query names."""
    words = set(re.findall(r"\w+", sql.lower()))
    return tuple(part for part in PARTS if words & nodes_of(part))
