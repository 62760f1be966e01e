"""Small invented things for the stand-in to serve."""

from tests.github.people import Person
from tests.github.standin import Repository


def user(login, kind="User"):
    """The id is the one that `tests.support.comment` gives the login."""
    return {"login": login, "id": int.from_bytes(login.encode()) % 1_000_000_007, "type": kind}


def written(identifier, login, at, **more):
    return {"id": identifier, "user": login and user(login), "created_at": at, "updated_at": at, **more}


def event(kind, login, at, **more):
    return {"event": kind, "actor": user(login), "created_at": at, **more}


def thread(number, login, at, *events, kind="issue", comments=(), **more):
    latest = max([at, *(e.get("created_at") or e["submitted_at"] or "" for e in events)])
    opening = written(number, login, at, number=number, **more) | {"updated_at": latest}
    return {"type": kind, kind: opening, "events": list(events), "comments": list(comments)}


def app(identifier=1, name="acme/app"):
    """January 2019: an issue, a merged pull request, a commented commit and a fork, with one gesture of each kind."""
    day = "2019-01-{:02}T00:30:00Z".format
    review = {"event": "reviewed", "id": 5_000_000_000, "user": user("cy"), "state": "APPROVED", "submitted_at": day(4)}
    issue = [
        written(11, "bea", day(1), event="commented", reacted=[user("cy")]),
        event("assigned", "al", day(2), assignee=user("bea")),
        event("closed", "bea", day(2)),
    ]
    pull = [
        event("review_requested", "bea", day(3), requested_reviewer=user("cy")),
        review,
        review | {"id": 2, "state": "PENDING", "submitted_at": None},
        event("merged", "al", day(5)),
        event("closed", "al", day(5)),
    ]
    inline = [written(21, "cy", day(4), pull_request_review_id=review["id"])]
    facts = {"author_association": "NONE", "labels": [{"name": "bug", "description": "Free text."}]}
    facts |= {
        "additions": 7,
        "deletions": 2,
        "changed_files": 1,
        "head": {"sha": "b" * 40},
        "merge_commit_sha": "c" * 40,
    }
    return Repository(
        identifier,
        name,
        [
            thread(1, "al", day(1), *issue, author_association="OWNER", labels=[]),
            thread(2, "bea", day(3), *pull, kind="pull", comments=inline, **facts),
        ],
        created_at="2019-01-01T00:00:00Z",
        commits={"a" * 40: user("dee")},
        commit_comments=[written(31, "al", day(6), commit_id="a" * 40)],
        forks=[{"id": 41, "owner": user("eve"), "created_at": day(7)}],
    )


def person(login, *commits, **more):
    return Person(user(login)["id"], login, list(commits), **more)


def neighbourhood(github):
    """al, bea and cy share al/core; cy and dee share acme/lib; dee and eve share far/tool. Returns the people."""
    core = Repository(101, "al/core", languages={"Awk": 5, "C": 9000, "Python": 700, "Shell": 60})
    lib = Repository(102, "acme/lib", languages={"Python": 300})
    tool = Repository(103, "far/tool", languages={"Go": 100})
    secret = Repository(104, "al/secret", private=True)
    github.repositories += [core, lib, tool, secret]
    al = person("al", (core, "2015-12-31", 600), (core, "2016-01-01", 400), (secret, "2016-05-05", 7))
    bea = person("bea", (core, "2020-02-29", 50), stars=[core, lib, secret], follows=[al, person("stranger")])
    cy = person("cy", (core, "2021-03-01", 1), (lib, "2021-03-01", 20), watches=[core])
    dee = person("dee", (lib, "2022-01-01", 5), (tool, "2022-01-01", 2), follows=[cy])
    eve = person("eve", (tool, "2023-01-01", 3))
    bots = [person(name, (core, "2020-01-01", 2000), (tool, "2020-01-01", 9)) for name in ("tidy[bot]", "coveralls")]
    bots[0].type = "Bot"
    github.people += [al, bea, cy, dee, eve, *bots, person("acme", type="Organization")]
    return {found.login: found for found in github.people}
