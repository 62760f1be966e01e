"""The rows that a crawl lands."""

from datetime import UTC, datetime

from msgspec import Struct, field


def now() -> datetime:
    return datetime.now(UTC)


class Crawl(Struct):
    user_id: int
    login: str
    hops: int
    started_at: datetime
    is_finished: bool = False


class Visit(Struct):
    list_name: str
    subject_id: int
    subject: str
    outcome: str = "begun"
    place: str | None = None
    visited_at: datetime = field(default_factory=now)
    visit_key: str = ""

    def __post_init__(self) -> None:
        self.visit_key = f"{self.list_name}|{self.subject_id}"

    @property
    def is_settled(self) -> bool:
        return self.outcome in ("whole", "cut", "gone")


class CommitCount(Struct):
    list_name: str
    user_id: int
    login: str
    is_app: bool
    repository_id: int
    repository: str
    commits: int
    fetched_at: datetime = field(default_factory=now)
    count_key: str = ""

    def __post_init__(self) -> None:
        self.count_key = f"{self.list_name}|{self.user_id}|{self.repository_id}"


class RepositoryFacts(Struct):
    repository_id: int
    repository: str
    owner_id: int | None
    owner_login: str
    languages: str
    fetched_at: datetime = field(default_factory=now)
    facts_key: str = ""

    def __post_init__(self) -> None:
        self.facts_key = f"{self.repository_id}|{self.repository.lower()}"


class Interest(Struct):
    kind: str
    user_id: int
    target_id: int | None
    repository_id: int | None = None
    repository: str | None = None
    occurred_at: datetime | None = None
    interest_key: str = ""

    def __post_init__(self) -> None:
        self.interest_key = f"{self.kind}|{self.user_id}|{self.repository_id or self.target_id}"


TABLES: dict[type, str] = {
    Crawl: "landing_github_crawls",
    Visit: "landing_github_visits",
    CommitCount: "landing_github_commit_counts",
    RepositoryFacts: "landing_github_repositories",
    Interest: "landing_github_interests",
}
