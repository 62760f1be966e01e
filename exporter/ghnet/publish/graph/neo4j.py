"""CSV files for `neo4j-admin database import`, with the command and the constraints that go with them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ghnet.publish.tables import csv_field
from ghnet.warehouse.base import Row

NODES = {"User": ("people", "login"), "Repo": ("repositories", "name"), "Language": ("languages", "name")}
RELATIONSHIPS = {
    "CONTRIBUTES": ("User", "Repo", "count:long"),
    "CONTAINS": ("Repo", "Language", "bytes:long"),
    "CODES_IN": ("User", "Language", "count:long"),
    "KNOWS": ("User", "User", "weight:long"),
}
RELATIONS = ":START_ID(User)", ":END_ID(User)", ":TYPE", "weight:double", "repository", "thread"

# The importer refuses a line break in a field unless it is told to read slowly.
_CONTROL = re.compile(r"[\x00-\x1f]")


def file_name(query: str) -> str:
    return f"neo4j_{query}.csv"


def headers(person_attributes: Mapping[str, str]) -> dict[str, Sequence[str]]:
    """By the name of the query that gives the rows."""
    found: dict[str, Sequence[str]] = {query: [f"key:ID({label})", name] for label, (query, name) in NODES.items()}
    found["people"] = [*found["people"], *(f"{name}:{kind}" for name, kind in person_attributes.items())]
    for kind, (start, end, column) in RELATIONSHIPS.items():
        found[kind.lower()] = f":START_ID({start})", f":END_ID({end})", column
    return found | {"relations": RELATIONS}


def lines(header: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
    yield ",".join(header) + "\n"
    for row in rows:
        yield _CONTROL.sub("\ufffd", ",".join(map(csv_field, row))) + "\n"


def import_script(queries: Iterable[str]) -> str:
    groups = {query: f"--nodes={label}=" for label, (query, _) in NODES.items()}
    groups |= {kind.lower(): f"--relationships={kind}=" for kind in RELATIONSHIPS} | {"relations": "--relationships="}
    # The database goes first: after a list of files, it would be taken for one more.
    words = ['neo4j-admin database import full "${1:-neo4j}"', *(groups[query] + file_name(query) for query in queries)]
    return (
        "#!/bin/sh\n"
        "# Imports into a new database, by default `neo4j`. Then start Neo4j and run neo4j_constraints.cypher.\n"
        'cd "$(dirname "$0")" || exit\n' + " \\\n    ".join(words) + "\n"
    )


def constraints() -> str:
    """Only keys are unique: two accounts or repositories may have been last seen under one name."""
    return "".join(
        f"CREATE CONSTRAINT {label.lower()}_key IF NOT EXISTS FOR (n:{label}) REQUIRE n.key IS UNIQUE;\n"
        f"CREATE INDEX {label.lower()}_{name} IF NOT EXISTS FOR (n:{label}) ON (n.{name});\n"
        for label, (_, name) in NODES.items()
    )
