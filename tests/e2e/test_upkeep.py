"""The marts under the report, on threads whose right counts are known."""

from datetime import date

import pytest

from tests.support import CommandLine, comment, write_events


def event(kind, action, number, author, at, actor=None, repo=(1, "acme/app"), **facts):
    base, user = comment(actor or author, f"{at}T12:00:00Z", repo), comment(author)["actor"]
    thread, name = {"number": number, "user": user, **facts}, "pull_request" if kind == "PullRequestEvent" else "issue"
    identifier = int(f"{repo[0]}{number}{at.replace('-', '')}{len(action)}")
    payload = {"action": action, "number": number, name: thread}
    if kind == "IssueCommentEvent":
        payload["comment"] = {"id": identifier}
    return base | {"id": str(identifier), "type": kind, "payload": payload}


def issue(action, *more, **facts):
    return event("IssueCommentEvent" if action == "created" else "IssuesEvent", action, *more, **facts)


def pull(*more, **facts):
    return event("PullRequestEvent", *more, **facts)


@pytest.fixture(scope="module")
def kept_up(tmp_path_factory):
    folder, gapped = tmp_path_factory.mktemp("upkeep"), {"repo": (2, "acme/gapped")}
    write_events(
        folder / "events" / "app.json",
        issue("opened", 2, "al", "2020-01-01"),
        issue("closed", 1, "al", "2020-01-05", created_at="2019-06-01T00:00:00Z"),
        pull("opened", 3, "al", "2020-01-10"),
        pull("opened", 4, "dependabot[bot]", "2020-01-11"),
        # February's first-time authors: answered and back, answered late, and answered by a bot alone.
        issue("opened", 5, "bea", "2020-02-03"),
        issue("created", 5, "bea", "2020-02-04", "al"),
        issue("created", 2, "al", "2020-03-20", "bea"),
        issue("opened", 6, "cy", "2020-02-05"),
        issue("created", 6, "cy", "2020-02-25", "al"),
        issue("opened", 7, "di", "2020-02-06"),
        issue("created", 7, "di", "2020-02-07", "dependabot[bot]"),
        pull("closed", 3, "al", "2020-02-10", merged=True),
        issue("closed", 5, "bea", "2020-02-11", "al"),
        issue("reopened", 5, "bea", "2020-03-01", "al"),
        issue("closed", 5, "bea", "2020-03-02", "al"),
        pull("opened", 8, "al", "2020-03-03"),
        pull("closed", 8, "al", "2020-03-04"),
        # Too late for either share, although the answer came at once.
        issue("opened", 9, "ed", "2020-06-28"),
        issue("created", 9, "ed", "2020-06-30", "al"),
    )
    write_events(
        folder / "events" / "before.json",
        issue("opened", 1, "al", "2020-01-01", **gapped),
        pull("opened", 2, "al", "2020-01-02", **gapped),
        pull("closed", 2, "al", "2020-01-31", **gapped, merged=False),
    )
    after = issue("opened", 3, "al", "2020-03-01", **gapped), pull("opened", 4, "al", "2020-03-31", **gapped)
    write_events(folder / "events" / "after.json", *after)
    (study := CommandLine(folder / "workspace"))("load", folder / "events")
    study("report", "acme/app", "--out", folder / "report.html")
    return study


def months(study, repository, context):
    return study.peek(
        f"""select opened, closed, landed, open_at_end, unanswered from thread_months
        where repository = '{repository}' and context = '{context}' and month < '2020-05-01' order by month"""
    )


@pytest.mark.slow
def test_a_backlog_has_earlier_threads_no_bots_and_each_close_once(kept_up):
    assert months(kept_up, "acme/app", "issue") == [
        (1, 1, None, 1, 0),
        (3, 0, None, 4, 1),
        (0, 1, None, 3, 0),
        (0, 0, None, 3, 0),
    ]
    # No source says whether March's was merged.
    assert months(kept_up, "acme/app", "pull_request") == [
        (1, 0, 0, 1, 1),
        (0, 1, 1, 0, 0),
        (1, 1, None, 0, 1),
        (0, 0, 0, 0, 0),
    ]


@pytest.mark.slow
def test_a_gap_has_no_counts_and_leaves_in_doubt_only_what_was_open_then(kept_up):
    assert [(row[0], row[3]) for row in months(kept_up, "acme/gapped", "issue")] == [(1, 1), (None, None), (1, None)]
    assert [(row[0], row[3]) for row in months(kept_up, "acme/gapped", "pull_request")] == [
        (1, 0),
        (None, None),
        (1, 1),
    ]


@pytest.mark.slow
def test_first_time_authors_are_judged_only_over_a_whole_week_or_90_days(kept_up):
    rows = kept_up.peek(
        """select wave_start, first_authors, answered_share, returned_share from wave_first_authors
        where repository = 'acme/app' and unit = 'month' and coalesce(first_authors, 1) > 0 order by wave"""
    )
    assert rows == [
        (date(2020, 1, 1), None, None, None),
        (date(2020, 2, 1), 3, 1 / 3, 1 / 3),
        (date(2020, 6, 1), 1, None, None),
    ]
