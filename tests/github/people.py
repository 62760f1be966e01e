"""The stand-in's people: their commits, follows and stars, with the limits that GitHub puts on reading them."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from urllib.parse import urlencode

import graphql


@dataclass(eq=False)
class Person:
    id: int
    login: str
    commits: list = field(default_factory=list)
    """A repository, a day and a count."""
    follows: list = field(default_factory=list)
    stars: list = field(default_factory=list)
    """A repository that is None belongs to an organisation that shuts the token out."""
    watches: list = field(default_factory=list)
    type: str = "User"
    longest_window_days: int = 366
    is_unlisted: bool = False
    """Beyond the first 500 addresses of their repositories, so no list of contributors names them."""

    @property
    def account(self):
        return {"id": self.id, "login": self.login, "type": self.type}


def refusal(kind, message):
    return graphql.GraphQLError(message, extensions={"type": kind})


def not_found(what):
    return refusal("NOT_FOUND", f"Could not resolve to {what}.")


def forbidden(info):
    raise refusal("FORBIDDEN", "The organization has an IP allow list enabled.")


def paged(edges):
    def page(info, first, after="0", **order):
        assert 1 <= first <= 100
        end = int(after) + first
        return {"edges": edges[int(after) : end], "pageInfo": {"hasNextPage": end < len(edges), "endCursor": str(end)}}

    return page


class People(list):
    def __init__(self, github):
        self.github = github

    def named(self, login):
        return next((person for person in self if person.login.lower() == login.lower()), None)

    def rest(self, path, query):
        _, kind, name = path.split("/")
        if kind == "search":
            return 200, {}, {"items": [p.account for p in self if query["q"].split()[0] in p.login.lower()]}
        person = self.named(name) if kind == "users" else next((p for p in self if str(p.id) == name), None)
        return (200, {}, person.account) if person else (404, {}, {"message": "Not Found"})

    def contributors(self, repository, query, home):
        if repository.has_too_long_a_history:
            return 403, {}, {"message": "The history or contributor list is too large to list contributors."}
        counts = Counter()
        for person in self:
            counts[person] = sum(n for where, _, n in person.commits if where is repository and not person.is_unlisted)
        listed = [person.account | {"contributions": count} for person, count in counts.most_common() if count]
        number, size = int(query.get("page", 1)), min(int(query.get("per_page", 30)), 100)
        link = {"link": f'<{home}?{urlencode(query | {"page": number + 1})}>; rel="next"'}
        return 200, link if number * size < len(listed) else {}, listed[(number - 1) * size : number * size]

    def facts(self, repository):
        def languages(info, first, orderBy=None):
            sizes = sorted(repository.languages.items(), key=lambda item: -item[1] if orderBy else item[0])
            return {"edges": [{"size": size, "node": {"name": name}} for name, size in sizes[:first]]}

        def owner(info):
            login = repository.name.partition("/")[0]
            person = self.named(login)
            kind = person.type if person else "Organization"
            return {"__typename": kind, "login": login, "databaseId": person.id if person else 1}

        named = {"databaseId": repository.id, "nameWithOwner": repository.name, "isPrivate": repository.private}
        return named | {
            "languages": languages,
            "owner": owner,
            "primaryLanguage": {"name": max(repository.languages, key=repository.languages.get)}
            if repository.languages
            else None,
            "licenseInfo": {"key": "mit"},
            "stargazerCount": sum(repository in person.stars for person in self),
            "forkCount": len(repository.forks),
        }

    def owner(self, info, login):
        def repositories(info, first, after, privacy, **order):
            end = int(after or 0) + first
            nodes = [self.facts(r) for r in owned if privacy != "PUBLIC" or not r.private]
            return {
                "nodes": nodes[end - first : end],
                "pageInfo": {"hasNextPage": end < len(nodes), "endCursor": str(end)},
            }

        owned = [r for r in self.github.repositories if r.name.lower().startswith(f"{login.lower()}/")]
        return {"__typename": "Organization", "repositories": repositories} if owned else None

    def user(self, info, login):
        person = self.named(login)
        if not person or person.type != "User":
            raise not_found(f"a User with the login of '{login}'")
        stars = [{"starredAt": "2019-01-09T00:00:00Z", "node": self.facts(r) if r else forbidden} for r in person.stars]

        def watching(info, ownerAffiliations, **paging):
            """Every repository that is not the person's own stands for one of an organisation of theirs."""
            has_all = "ORGANIZATION_MEMBER" in ownerAffiliations
            shown = [r for r in person.watches if has_all or r.name.startswith(f"{person.login}/")]
            return paged([{"node": self.facts(repository)} for repository in shown])(info, **paging)

        return {
            "databaseId": person.id,
            "contributionsCollection": lambda info, **window: self._collection(person, window),
            "following": paged([{"node": {"databaseId": other.id}} for other in person.follows]),
            "starredRepositories": paged(stars),
            "watching": watching,
        }

    def _collection(self, person, window):
        years = sorted({int(day[:4]) for _, day, _ in person.commits}, reverse=True)
        if not window:
            return {"contributionYears": years}
        span = datetime.fromisoformat(window["to"]) - datetime.fromisoformat(window["from"])
        if span >= timedelta(days=366):
            raise refusal("VALIDATION", "The total time spanned by 'from' and 'to' must not exceed 1 year")
        if span > timedelta(days=person.longest_window_days):
            raise refusal("RESOURCE_LIMITS_EXCEEDED", "Resource limits for this query exceeded.")
        counts, repositories = Counter(), {}
        for repository, day, count in person.commits:
            if window["from"][:10] <= day <= window["to"][:10]:
                counts[repository.id] += count
                repositories[repository.id] = repository

        def by_repository(info, maxRepositories):
            return [
                {"repository": self.facts(repositories[identifier]), "contributions": {"totalCount": count}}
                for identifier, count in counts.most_common(min(maxRepositories, 100))
            ]

        return {
            "totalRepositoriesWithContributedCommits": len(counts),
            "commitContributionsByRepository": by_repository,
        }
