"""Queries live in a `sql` folder beside the module that runs them.

The steps that they share are in its `parts` folder, or in `ghnet/sql/parts` if several packages use them.
"""

import re
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable


@cache
def read_query(package: str | None, name: str) -> str:
    """The query, with the parts that it selects from put before it as common table expressions."""
    folder = resources.files(package or "ghnet") / "sql"
    sql = (folder / f"{name}.sql").read_text(encoding="utf-8")
    parts = _parts(folder / "parts", sql, {})
    if not parts:
        return sql
    steps = ",\n".join(f"{part} as (\n{text})" for part, text in parts.items())
    rest, had_steps = re.subn(r"^with ", "", sql, count=1, flags=re.MULTILINE)
    return f"with {steps}{',' * had_steps}\n{rest}"


def _parts(folder: Traversable, sql: str, found: dict[str, str]) -> dict[str, str]:
    for name in re.findall(r"\b(?:from|join) (\w+)", sql):
        for place in (folder, resources.files("ghnet") / "sql" / "parts"):
            if name not in found and (file := place / f"{name}.sql").is_file():
                text = file.read_text(encoding="utf-8")
                _parts(folder, text, found)[name] = text
    return found
