"""Rows of `github_events`: made from archived events as the table's makers describe it, or invented."""

from datetime import UTC, datetime, timedelta


def _time(text):
    return text and f"{datetime.fromisoformat(text).astimezone(UTC):%Y-%m-%d %H:%M:%S}"


def _login(*accounts):
    return next((account["login"] for account in accounts if account and account.get("login")), None)


def row_of(event):
    payload = event["payload"]
    comment, review, pull = (payload.get(name) or {} for name in ("comment", "review", "pull_request"))
    thread = payload.get("issue") or pull
    association = review.get("author_association") or thread.get("author_association")
    found = {
        "file_time": _time(event["created_at"])[:13] + ":00:00",
        "event_type": event["type"],
        "actor_login": _login(event["actor"]),
        "repo_name": event["repo"]["name"],
        "created_at": _time(event["created_at"]),
        "action": payload.get("action"),
        "comment_id": comment.get("id"),
        "body": review.get("body") or comment.get("body") or thread.get("body"),
        "creator_user_login": _login(comment.get("user") or (event["actor"] if comment else None), thread.get("user")),
        "number": thread.get("number") or payload.get("number"),
        "labels": [label["name"] for label in thread.get("labels") or []],
        "state": thread.get("state"),
        "author_association": None if "FIRST" in (association or "") else association,
        "closed_at": _time(thread.get("closed_at")),
        "merged_at": _time(pull.get("merged_at")),
        "merged_by": _login(pull.get("merged_by")),
        "head_sha": (pull.get("head") or {}).get("sha"),
        "member_login": _login(payload.get("member")),
        "review_state": (review.get("state") or "").lower() or None,
        **{name: pull.get(name) for name in ("additions", "deletions", "changed_files")},
        **{name: comment.get(name) for name in ("path", "commit_id", "original_commit_id", "original_position")},
        **{name: payload.get(name) for name in ("ref", "ref_type")},
    }
    return {name: value for name, value in found.items() if value is not None}


def row(kind, login, at, repository="acme/app", **more):
    at = datetime.fromisoformat(at)
    times = {"created_at": f"{at:%Y-%m-%d %H:%M:%S}", "file_time": f"{at:%Y-%m-%d %H}:00:00"}
    return {"event_type": f"{kind}Event", "actor_login": login, "repo_name": repository, **times, **more}


def opened(number, login, at, repository="acme/app", kind="Issues"):
    return row(kind, login, at, repository, number=number, action="opened", creator_user_login=login, state="open")


def commented(number, login, at, repository="acme/app", kind="IssueComment", **more):
    identifier = int(datetime.fromisoformat(f"{at}Z").timestamp()) * 1000 + number % 1000
    facts = {"number": number, "action": "created", "comment_id": identifier, "creator_user_login": login}
    return row(kind, login, at, repository, body="Free text.", **facts | more)


def times(first, last, hours):
    """From the first day to the last, at half past the hour."""
    at = datetime.fromisoformat(f"{first} 00:30")
    while str(at.date()) <= last:
        yield str(at)
        at += timedelta(hours=hours)


def rest_of_github(first, last):
    """So that the table has every hour of these days."""
    return [commented(1, "someone", at, "else/where") for at in times(first, last, 1)]


def busy(repository, first, last, first_number=1):
    """Every other day `al` opens an issue and `bea` comments on it."""
    days = enumerate(times(first, last, 48), first_number)
    return [
        found
        for number, at in days
        for found in (
            opened(number, "al", at, repository),
            commented(number, "bea", at.replace("00:30", "00:40"), repository),
        )
    ]
