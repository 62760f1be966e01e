"""A happening as each era of the archive would have written it."""

from datetime import timedelta, timezone
from enum import StrEnum
from typing import Any

from ghnet.simulate import thread_facts
from ghnet.simulate.world import Happening, Named, Thread

Record = dict[str, Any]


class Era(StrEnum):
    FIRST = "2011"
    EARLY = "early"
    TIMELINE = "timeline"
    API = "api"
    STUBS = "stubs"


_TYPES = {
    "comment": "IssueCommentEvent",
    "inline": "PullRequestReviewCommentEvent",
    "review": "PullRequestReviewEvent",
    "commit_comment": "CommitCommentEvent",
    "push": "PushEvent",
    "fork": "ForkEvent",
    "star": "WatchEvent",
    "member": "MemberEvent",
}
_ACTIONS = {"open": "opened", "close": "closed", "merge": "closed", "reopen": "reopened"}
_NOT_RECORDED = {Era.FIRST: {"comment", "inline", "review"}, Era.EARLY: {"review"}, Era.TIMELINE: {"review"}}


def is_recorded(happening: Happening, era: Era) -> bool:
    return happening.what not in _NOT_RECORDED.get(era, ())


def names_thread(happening: Happening, era: Era) -> bool:
    return happening.thread is not None and (happening.what, era) != ("inline", Era.EARLY)


def names_author(happening: Happening, era: Era) -> bool:
    if happening.thread is None or not names_thread(happening, era) or era == Era.FIRST:
        return False
    if era == Era.TIMELINE:
        return _event_type(happening) == "PullRequestEvent"
    return era != Era.STUBS or _event_type(happening).startswith("Issue")


def names_review(era: Era) -> bool:
    return era in (Era.API, Era.STUBS)


def commit_sha(happening: Happening) -> str:
    return f"{happening.id:040x}"[::-1]


def render(happening: Happening, era: Era) -> Record:
    at, repository = happening.at, happening.repository
    name, login = repository.name_at(at), happening.actor.name_at(at)
    record = {"type": _event_type(happening), "payload": _payload(happening, era), "public": True}
    if era == Era.TIMELINE:
        owner, _, short = name.partition("/")
        url, thread = f"https://github.com/{name}", happening.thread
        page = f"/{'pull' if thread.is_pull_request else 'issues'}/{thread.number}#c{happening.id}" if thread else ""
        spelling = "%Y/%m/%d %H:%M:%S %z" if happening.id % 2 else "%Y-%m-%dT%H:%M:%S-07:00"
        return record | {
            "repository": {"id": repository.id, "name": short, "owner": owner, "url": url},
            "actor": login,
            "url": url + page,
            "created_at": at.astimezone(timezone(timedelta(hours=-7))).strftime(spelling),
        }
    if era == Era.FIRST:
        record["payload"] = _payload(happening, era) | {"repo": name, "actor": login}
    return {
        "id": str(happening.id),
        **record,
        "actor": _account(happening.actor, happening),
        "repo": {"id": repository.id, "name": name},
        "created_at": at.strftime("%Y-%m-%dT%H:%M:%SZ"),
    }


def _event_type(happening: Happening) -> str:
    is_pull_request = happening.thread is not None and happening.thread.is_pull_request
    return _TYPES.get(happening.what, "PullRequestEvent" if is_pull_request else "IssuesEvent")


def _account(person: Named, happening: Happening) -> Record:
    return {"id": person.id, "login": person.name_at(happening.at)}


def _payload(happening: Happening, era: Era) -> Record:
    is_terse = era in (Era.FIRST, Era.TIMELINE)
    sha = commit_sha(happening)
    match happening.what:
        case _ if happening.thread:
            return _thread_payload(happening, happening.thread, era)
        case "commit_comment" if is_terse:
            return {"commit": sha, "comment_id": happening.id}
        case "commit_comment":
            return {"comment": {"id": happening.id, "commit_id": sha, "body": "Why?"}}
        case "push":
            return {"head": sha, "ref": "refs/heads/main"}
        case "member" if happening.other:
            member = _account(happening.other, happening)
            return {"action": "added", "member": member["login"] if era == Era.FIRST else member}
        case "fork":
            return {} if era == Era.TIMELINE else {"forkee": happening.id if is_terse else {"id": happening.id}}
        case _:
            return {"action": "started"}


def _thread_payload(happening: Happening, thread: Thread, era: Era) -> Record:
    is_terse = era in (Era.FIRST, Era.TIMELINE)
    about: Record = {"number": thread.number, "title": 'Braces } and {"quotes"} stay text'}
    if names_author(happening, era):
        about["user"] = _account(thread.author, happening)
    page = f"https://github.com/{happening.repository.name}/pull/{thread.number}"
    issue = about | {"id": thread.id, "pull_request": {"html_url": page if thread.is_pull_request else None}}
    issue |= _description(happening, thread, era)
    pull_request = about | _pull_request_facts(happening, thread, era)
    comment: Record = {"id": happening.id, "body": "Looks right \u2028 to me"}
    match happening.what:
        case "comment" if is_terse:
            return {"issue_id": thread.id, "comment_id": happening.id}
        case "comment":
            return {"action": "created", "issue": issue, "comment": comment}
        case "inline" if not names_review(era):
            return {"comment": comment | thread_facts.place(happening, thread)}
        case "inline":
            comment |= thread_facts.place(happening, thread) | {"pull_request_review_id": happening.review_id}
            comment |= {"in_reply_to_id": happening.reply_to_id} if happening.reply_to_id else {}
            return {"action": "created", "comment": comment, "pull_request": pull_request}
        case "review":
            review = {"id": happening.review_id, "state": happening.review_state}
            return {"action": "created", "review": review, "pull_request": pull_request}
        case what if thread.is_pull_request:
            action = "merged" if (what, era) == ("merge", Era.STUBS) else _ACTIONS[what]
            return {"action": action, "number": thread.number, "pull_request": pull_request}
        case what if is_terse:
            return {"action": _ACTIONS[what], "number": thread.number, "issue": thread.id}
        case what:
            return {"action": _ACTIONS[what], "issue": issue}


def _description(happening: Happening, thread: Thread, era: Era) -> Record:
    facts: Record = {
        "created_at": thread.opened_at and f"{thread.opened_at:%Y-%m-%dT%H:%M:%SZ}",
        "labels": thread_facts.labels(happening, thread),
    }
    return facts | ({"author_association": thread.association} if era in (Era.API, Era.STUBS) else {})


def _pull_request_facts(happening: Happening, thread: Thread, era: Era) -> Record:
    if era == Era.FIRST:
        return {name: lines for name, lines in thread_facts.size(thread).items() if name != "changed_files"}
    facts: Record = {"head": thread_facts.head(thread)}
    if era == Era.STUBS:
        return facts
    facts |= _description(happening, thread, era)
    if era != Era.API:
        del facts["labels"]
    if _event_type(happening) == "PullRequestEvent":
        facts |= thread_facts.size(thread) | thread_facts.merge(happening, thread)
    return facts
