"""The person, repository or language that an address names."""

from ghnet.compute.selecting import NothingThere, find_person, labels, repository_keys, select
from ghnet.explore.atlas import Atlas
from ghnet.explore.names import Entry
from ghnet.graph_scope import Scope
from ghnet.logins import parse_login
from ghnet.repository_names import parse_repository


def find(atlas: Atlas, kind: str, name: str, key: str) -> Entry:
    """By its key if that is still known, else by any name that it has had."""
    with atlas.warehouse.glancing() as connection:
        if kind == "language":
            if not (language := select(connection, Scope(language=name.strip())).language):
                raise NothingThere("Name a language.")
            return Entry(f"language:{language}", language)
        if key and key.startswith(("u", "login:")) == (kind == "person") and (found := labels(connection, [key])):
            return Entry(key, found[key])
        if kind == "person":
            return Entry(*find_person(connection, parse_login(name))[:2])
        [keys] = repository_keys(connection, [parse_repository(name)]).values()
        if len(keys) > 1:
            raise NothingThere(f"{len(keys)} repositories have gone by {name}. Choose one from the search box.")
        return Entry(keys[0], labels(connection, keys)[keys[0]])
