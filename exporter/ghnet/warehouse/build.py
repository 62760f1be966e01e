"""Building the marts, and knowing when they are stale."""

import hashlib
from collections.abc import Sequence

from ghnet import project
from ghnet.settings import Settings
from ghnet.warehouse.base import Change, Connection, Warehouse
from ghnet.warehouse.dbt import run_dbt
from ghnet.warehouse.parts import CORE, GRAPH, LIBRARIES, PARTS, Part, nodes_of, with_needs

_SEEDS_AND_MODELS = ("build", "--resource-type", "seed", "--resource-type", "model")

_Overrides = dict[str, tuple[Part, Sequence[tuple[object, ...]]]]


def stale_parts(warehouse: Warehouse, connection: Connection, wanted: Sequence[Part]) -> list[Part]:
    """Of the parts and those that they need."""
    parts = with_needs(wanted)
    state, inputs = connection.state(), _inputs(_overrides(warehouse.workspace.settings()), connection, parts)
    return [part for part in parts if state.get(_fact(part)) != inputs[part]]


def build(warehouse: Warehouse, parts: Sequence[Part] = PARTS, only: Sequence[str] = ()) -> None:
    """`only` takes dbt's selectors. The parts count as stale after such a build."""
    with warehouse.workspace.writing():
        # Read once, so that what is landed is what is recorded, even if the list of bots is being edited.
        overrides = _overrides(warehouse.workspace.settings())
        with warehouse.writing() as connection:
            # Cleared first, so that a build that is cut off never passes for a finished one.
            connection.set_state(**dict.fromkeys(map(_fact, parts), ""))
            _land_overrides(overrides, connection)
            inputs = _inputs(overrides, connection, parts)
        run_dbt(warehouse, *_SEEDS_AND_MODELS, "--select", *(only or sorted(n for p in parts for n in nodes_of(p))))
        if not only:
            with warehouse.writing() as connection:
                connection.set_state(**{_fact(part): inputs[part] for part in parts})


def _fact(part: Part) -> str:
    return f"{part.name}_built_from"


def _overrides(settings: Settings) -> _Overrides:
    """For each landing table that mirrors ghnet.toml, the part that reads it, and its rows."""
    return {
        "landing_bot_overrides": (CORE, sorted(settings.bots.overrides().items())),
        "landing_study_repositories": (CORE, [(name,) for name in sorted(settings.repositories)]),
        "landing_weight_overrides": (GRAPH, sorted(settings.weights.items())),
        "landing_library_overrides": (
            LIBRARIES,
            sorted({(name, term) for name, library in settings.libraries.items() for term in library.terms}),
        ),
    }


def _land_overrides(overrides: _Overrides, connection: Connection) -> None:
    for table, (_, rows) in overrides.items():
        columns = list(project.landing_tables()[table].types)
        old = list(connection.query(f"select {', '.join(columns)} from {table}"))
        if set(old) != set(rows):
            new = [dict(zip(columns, row, strict=True)) for row in rows]
            connection.apply([Change(table, columns[0], [row[0] for row in old], new)])


def _inputs(overrides: _Overrides, connection: Connection, parts: Sequence[Part]) -> dict[Part, str]:
    found: dict[Part, str] = {}
    tables, models = connection.tables(), project.fingerprint()
    for part in with_needs(parts):
        its_rows = [rows for reader, rows in overrides.values() if reader is part]
        digest = hashlib.sha256(f"{models}{its_rows}{[found[needed] for needed in part.needs]}".encode())
        for table in sorted(tables & part.inputs.keys()):
            digest.update("".join(sorted(map(repr, connection.query(part.inputs[table])))).encode())
        found[part] = digest.hexdigest()
    return found
