"""A program that has dbt parse the project, and prints what `dbt_manifest.py` keeps. It runs in dbt's process."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from dbt.cli.main import dbtRunner

from ghnet.warehouse.lean_dbt import lighten
from ghnet.warehouse.parts import PARTS

_NODES = ("--resource-type=model", "--resource-type=seed")


def main() -> None:
    lighten()
    manifest, _ = _invoke(None, "parse")
    _, [*_, printed] = _invoke(manifest, "run-operation", "print_manifest_facts")
    facts = json.loads(printed)
    built = {
        key: node
        for key, node in manifest.nodes.items()
        if key in facts["fingerprints"] and node.config.materialized != "ephemeral"
    }

    def read_by(node: Any) -> Iterator[str]:
        for key in node.depends_on_nodes:
            if key in built or key in manifest.sources:
                yield key
            elif key in manifest.nodes:
                yield from read_by(manifest.nodes[key])

    def parents_of(node: Any) -> list[str]:
        return [built[key].name for key in read_by(node) if key in built]

    nodes = {
        node.name: {
            "is_seed": node.resource_type == "seed",
            "parents": parents_of(node),
            "sources": [manifest.sources[parent].identifier for parent in read_by(node) if parent not in built],
            "moved_by": _moved_by(node, manifest.sources["source.ghnet.workspace.state"], facts),
        }
        for node in built.values()
    }
    parts = {exposure.name: parents_of(exposure) for exposure in manifest.exposures.values()}
    for part in PARTS:
        names, _ = _invoke(manifest, "ls", f"--selector={part}", *_NODES, "--output=name")
        parts[part] = [name for name in names if name in nodes]
    macros: dict[str, dict[str, str]] = {"ghnet": {}, "dbt": {}}
    for macro in manifest.macros.values():
        macros["ghnet" if macro.package_name == "ghnet" else "dbt"][macro.name] = macro.macro_sql
    kept = {
        "graph": {"nodes": nodes, "parts": parts},
        "fingerprints": list(facts["fingerprints"].values()),
        "macros": macros,
        "types": facts["types"],
        "type_labels": facts["type_labels"],
    }
    print(json.dumps({"info": {"name": "PrintEvent", "msg": f"ghnet: {json.dumps(kept)}"}}))


def _invoke(manifest: Any, *arguments: str) -> tuple[Any, list[str]]:
    """The command's result, and what it printed. dbt has logged the cause of a failure."""
    events: list[Any] = []
    done = dbtRunner(manifest, [events.append]).invoke([*arguments, *sys.argv[1:]])
    if not done.success:
        sys.exit(str(done.exception))
    return done.result, [event.info.msg for event in events if event.info.name == "PrintEvent"]


def _moved_by(node: Any, landing: Any, target: dict[str, Any]) -> str:
    for level in ("database", "schema"):
        if getattr(landing, level) != target[level]:
            return f"the var ghnet_landing_{level}"
        if getattr(node, level) != target[level]:
            value = getattr(node.config, level)
            return f"`{level}: {value}`" if value else f"the macro generate_{level}_name"
    return "" if node.alias == node.name else "`alias`"
