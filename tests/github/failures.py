"""Invented ways for the stand-in to refuse or fail.

Each has the name of the recording whose shape it has, and test_failures.py holds it to that recording. A message is
ours, apart from the few words by which a client must tell one failure from another.
"""

from copy import deepcopy

import pytest

from tests.github.recorded import replayed

_DATE = {"date": "Tue, 01 Jan 2019 00:00:00 GMT"}
_HELP = {"documentation_url": "https://example.org/help"}
_SECONDARY = {"message": "Too fast: this is a secondary rate limit."}


def _blocked(reason):
    block = {"reason": reason, "created_at": "2019-01-01T00:00:00Z", "html_url": "https://example.org/notice"}
    return {"message": "All access blocked here.", "block": block}


def _errors(**error):
    return {"errors": [error]}


FAILURES = {
    "errors/401_bad_credentials": (401, _DATE, {"message": "No such token."}),
    "errors/403_abuse_limit_2018": (403, _DATE | {"retry-after": "60"}, _HELP | {"message": "This looks like abuse."}),
    "errors/403_primary_limit_2013": (403, _DATE | {"x-ratelimit-remaining": "0"}, {"message": "Over the Rate Limit."}),
    "errors/403_secondary_no_retry_after": (403, {"x-ratelimit-remaining": "7"}, _SECONDARY | _HELP),
    "errors/404_repo_2025": (404, {}, _HELP | {"message": "Nothing here.", "status": "404"}),
    "errors/409_empty_repository": (409, {}, _HELP | {"message": "It is empty."}),
    "errors/429_secondary_no_retry_after": (429, {}, _SECONDARY),
    "errors/429_secondary_retry_after": (429, {"retry-after": "8"}, _SECONDARY),
    "errors/451_dmca": (451, {}, _blocked("dmca")),
    "errors/503_html_body": (503, _DATE, "<html><p>Come back later.</p></html>"),
    "errors/blocked_tos": (403, {}, _blocked("tos")),
    "graphql/perceval_github_events_error": (
        200,
        {},
        _errors(message="The query cannot be parsed.", locations=[{"line": 1, "column": 1}]),
    ),
    "graphql/rate_limit_2026": (
        200,
        {},
        _errors(type="RATE_LIMIT", code="graphql_rate_limit", message="This user is over the rate limit."),
    ),
    "graphql/resource_limits_exceeded_2026": (
        200,
        {},
        {"data": {"user": None}}
        | _errors(type="RESOURCE_LIMITS_EXCEEDED", path=["user"], message="Resource limits stopped this query."),
    ),
    "code_search/incomplete_results_true": (
        200,
        _DATE | {"x-ratelimit-remaining": "9", "x-ratelimit-reset": "1546300860"},
        {
            "total_count": 7,
            "incomplete_results": True,
            "items": [{"path": "Early.java", "repository": {"id": 99, "full_name": "acme/early", "private": False}}],
        },
    ),
}


def failure(name):
    """A status, headers and a body, as `GitHub.interfere` returns them."""
    return deepcopy(FAILURES[name])


invented_and_recorded = pytest.mark.parametrize(
    "sample", [pytest.param(failure, id="invented"), pytest.param(replayed, id="recorded", marks=pytest.mark.real_data)]
)
"""Runs a test with `sample(name)` giving the invented failure, and again with it giving GitHub's own."""
