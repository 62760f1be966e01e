"""Why a view of a person, a repository or a language has nothing to draw."""

from ghnet.explore.address import ViewAddress
from ghnet.explore.cache import WarehouseCache
from ghnet.explore.names import NamedKey

_DONE = {"WatchEvent": "stars", "ForkEvent": "forks", "CreateEvent": "new branches, tags or repositories"}
_DONE |= {"DeleteEvent": "deleted branches or tags", "GollumEvent": "wiki edits", "ReleaseEvent": "releases"}
_NO_LANGUAGE = "No language is known here. Run `ghnet enrich --graph` and `ghnet build` to fetch them."


def why_empty(cache: WarehouseCache, address: ViewAddress, subject: NamedKey, show: str) -> str:
    key, name = subject
    if show == "conversations":
        return f"{name} has no tie: no loaded act runs between them and another person."
    if key.startswith("git:"):
        return "This author of commits is linked to no account, and has only the ties through files in Over time."
    if address.view == "language":
        return f"Nobody's contributions are counted in the repositories that contain {name}."
    counted = "repositories_of_person" if address.view == "person" else "contributors"
    bases = [basis for basis in cache.bases if cache.rows(counted, key=key, basis=basis.value)]
    if bases and address.basis and address.basis not in bases:
        return f"{name} has nothing when counting {address.basis}. Count {bases[0]} instead."
    if show == "languages" and (bases or address.view == "repository"):
        return _NO_LANGUAGE
    if any(kind == "bot" and found == key for found, _, kind in cache.rows("nodes", ends=[key])):
        return f"{name} is a bot, and bots are left out here. Over time can show them."
    if bases:
        return f"Nobody else has contributed to the repositories of {name}."
    lacking = "pushed, opened, closed, commented or reviewed"
    start = f"{name} has not {lacking}" if address.view == "person" else f"No person has {lacking} in {name}"
    signs = [kind for kind, _ in cache.rows("signs", key=key)]
    if "commit" in signs:
        return f"{start} in the loaded events. The git history has commits: Over time shows the ties through files."
    done = [_DONE[kind] for kind in signs if kind in _DONE]
    others = " They are only named in others' events." if address.view == "person" else ""
    return f"{start} in what is loaded." + (f" The loaded events are {' and '.join(done[:2])}." if done else others)
