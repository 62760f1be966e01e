"""The parts of the dbt project, each of which is built, and goes stale, as a whole."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ghnet import project


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    paths: tuple[str, ...]
    """Its models and seeds. The core has whatever the others do not."""
    inputs: Mapping[str, str]
    """For each table that it reads, a query whose result changes when the table does."""
    needs: tuple["Part", ...] = ()


CORE = Part(
    "core",
    (),
    # Large tables change only together with their receipts, syncs and visits, and need not be read.
    {
        "landing_receipts": (
            "select file_key, file_name, fingerprint, scope_key, paths_version, events_kept from landing_receipts"
        ),
        "landing_failures": "select file_key, reason from landing_failures",
        "landing_github_syncs": "select repository_id, synced_at, landed_at from landing_github_syncs",
        "landing_github_lookups": "select outcome, count(*), max(looked_up_at) from landing_github_lookups group by 1",
        "landing_github_crawls": "select user_id, login from landing_github_crawls",
        "landing_github_visits": "select count(*), max(visited_at) from landing_github_visits",
        "landing_terms": "select asked_name, term from landing_terms",
        "archive_extract": (
            "select day, fingerprint, generation, paths_version from archive_extract where row_kind = 'day'"
        ),
    },
)
GRAPH = Part(
    "graph",
    ("models/intermediate/graph/*", "models/marts/influence/*", "models/marts/communities/*", "seeds/relation_*"),
    {"landing_github_repositories": "select count(*), max(fetched_at) from landing_github_repositories"},
    (CORE,),
)
MENTIONS = Part(
    "mentions",
    ("models/staging/papers/*", "models/*/mentions/*", "models/queues/mention_*", "seeds/host_*", "seeds/prose_*"),
    {
        "landing_snippets": "select count(*), max(landed_at) from landing_snippets",
        "landing_host_checks": "select count(*), max(checked_at) from landing_host_checks",
    },
)
LIBRARIES = Part(
    "libraries",
    ("models/staging/git/*", "models/*/libraries/*", "seeds/libraries.*", "seeds/annotation_*"),
    {"landing_git_projects": "select project_key, outcome, reason, head_sha, recipe from landing_git_projects"},
)
PARTS = (CORE, GRAPH, MENTIONS, LIBRARIES)


def with_needs(parts: Sequence[Part]) -> list[Part]:
    """In the order of building."""
    return [part for part in PARTS if any(part is other or part in other.needs for other in parts)]


@cache
def nodes_of(part: Part) -> frozenset[str]:
    """The names of its models and seeds."""
    files = (file for path in part.paths or ("models/**/*", "seeds/*") for file in project.ROOT.glob(path))
    names = frozenset(file.stem for file in files if file.suffix in (".sql", ".csv"))
    return names if part.paths else names.difference(*(nodes_of(other) for other in PARTS if other.paths))


def named_in(sql: str) -> tuple[Part, ...]:
    """The parts whose tables a query names."""
    words = set(re.findall(r"\w+", sql.lower()))
    return tuple(part for part in PARTS if words & nodes_of(part))
