"""The values that options take. The command line reads them too, so this module imports nothing slow."""

from enum import StrEnum

HOSTS = ("github.com", "gitlab.com", "bitbucket.org")
STATUSES = ("valid", "renamed", "not found", "owner only", "unchecked")

# The least and the greatest value of each option that is a number.
RANGES: dict[str, tuple[float, float | None]] = {
    "budget": (2, None),
    "hops": (1, 10),
    "jobs": (1, 32),
    "limit": (1, None),
    "max_size": (1, None),
    "min_waves": (1, None),
    "n": (1, 10**9),
    "port": (0, 65535),
    "seed": (0, 2**31),
    "timeout": (0.1, None),
    "top": (1, 100_000),
}


class Target(StrEnum):
    DUCKDB = "duckdb"
    BIGQUERY = "bigquery"


class EventSource(StrEnum):
    ARCHIVE = "archive"
    API = "api"
    CLICKHOUSE = "clickhouse"


class LoadSource(StrEnum):
    ARCHIVE = "archive"
    CLICKHOUSE = "clickhouse"


class InfluenceMeasure(StrEnum):
    PAGERANK = "pagerank"
    INCOMING = "incoming"
    BETWEENNESS = "betweenness"
    CONTRIBUTIONS = "contributions"


class MeasureGrain(StrEnum):
    WAVE = "wave"
    PERSON = "person"


class MentionGrain(StrEnum):
    REPOSITORY = "repository"
    MENTION = "mention"
    CITATION = "citation"
    HOST = "host"
