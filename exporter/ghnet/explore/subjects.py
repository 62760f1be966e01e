"""The person, repository or language that an address names."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from ghnet.compute.selecting import NothingThere, find_person, labels, repository_keys, select
from ghnet.errors import GhnetError
from ghnet.explore.address import ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.names import NamedKey
from ghnet.inputs.graph_scope import GraphScope
from ghnet.inputs.names import parse_login, parse_repository


def find(cache: WarehouseCache, kind: str, name: str, key: str) -> NamedKey:
    """By its key if that is still known, else by a whole name that it has had. A near name is never taken for it."""
    if kind == "repository" and not key and "/" not in name and name.strip():
        return _of_any_owner(cache, name.strip())
    with cache.warehouse.reading_briefly() as connection:
        if kind == "language":
            if not (language := select(connection, GraphScope(language=name.strip())).language):
                raise NothingThere("Name a language.")
            return NamedKey(f"language:{language}", language)
        if (
            key
            and key.startswith(("u", "login:", "git:")) == (kind == "person")
            and (found := labels(connection, [key]))
        ):
            return NamedKey(key, found[key])
        if kind == "person":
            return NamedKey(*find_person(connection, parse_login(name))[:2])
        [keys] = repository_keys(connection, [parse_repository(name)]).values()
        if len(keys) > 1:
            holders = " and ".join(f"{label} ({key})" for key, label in sorted(labels(connection, keys).items()))
            raise NothingThere(
                f"{len(keys)} repositories have gone by {name}: {holders}. Type it in the search box, and choose one."
            )
        return NamedKey(keys[0], labels(connection, keys)[keys[0]])


def renamings(address: ViewAddress, settled: Mapping[str, str]) -> Iterator[str]:
    """A sentence for each former name that the view has followed."""
    is_of_people = address.view in ("person", "path")
    for typed, field, key_field in (address.name, "name", "key"), (address.to, "to", "to_key"):
        if field in settled and (is_of_people or (address.view != "language" and "/" in typed)):
            # A name that came with its key is as the events spell it, which may be no name that GitHub allows.
            with suppress(GhnetError):
                name = parse_login(typed) if is_of_people else parse_repository(typed)
                if name.lower() not in (settled[field].lower(), settled[key_field]):
                    yield f"{name} is now called {settled[field]}."


def _of_any_owner(cache: WarehouseCache, name: str) -> NamedKey:
    if len(found := cache.names("repository").of_any_owner(name)) == 1:
        return found[0]
    if found:
        raise NothingThere(
            f"Several repositories are called {name}: {', '.join(f.name for f in found)}. Add the owner."
        )
    near = [entry.name for entry in cache.names("repository").suggest(name)[:3]]
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    raise NothingThere(f"No repository here is called {name}.{hint}")
