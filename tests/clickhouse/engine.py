"""A real ClickHouse engine. These functions run in a process of their own, since a load forks and chdb has threads."""

import re
from functools import cache

_TYPES = (
    "CommitComment Create Delete Fork Gollum IssueComment Issues Member Public PullRequest PullRequestReviewComment"
)
_TYPES += " Push Release Sponsorship Watch Gist Follow Download PullRequestReview"
_ACTIONS = "none created added edited deleted opened closed reopened assigned labeled started published merged forked"
_ACTIONS += " updated dismissed"


def _enum(names):
    return f"Enum8({', '.join(f'{name!r} = {number}' for number, name in enumerate(names))})"


# The published table's types, for the columns that ghnet may read and for those of free text, which it must not.
_COLUMNS = {
    "DateTime": "file_time created_at closed_at merged_at",
    "LowCardinality(String)": "actor_login repo_name creator_user_login merged_by member_login ref",
    "String": "body title diff_hunk path head_sha commit_id original_commit_id",
    "UInt8": "merged",
    "UInt32": "number additions deletions changed_files original_position",
    "UInt64": "comment_id",
    "Array(LowCardinality(String))": "labels",
    _enum(f"{name}Event" for name in _TYPES.split()): "event_type",
    _enum(_ACTIONS.split()): "action",
    _enum(["none", "open", "closed"]): "state",
    _enum(["none", "branch", "tag", "repository", "unknown"]): "ref_type",
    _enum(["none", "approved", "changes_requested", "commented", "dismissed", "pending"]): "review_state",
    _enum(["NONE", "CONTRIBUTOR", "OWNER", "COLLABORATOR", "MEMBER", "MANNEQUIN"]): "author_association",
}
STRUCTURE = ", ".join(f"{name} {kind}" for kind, names in _COLUMNS.items() for name in names.split())


@cache
def _session(folder):
    from chdb.session import Session

    return Session(folder)


def administer(folder, *statements):
    for statement in statements:
        found = _session(folder).query(statement, "TSV").bytes()
    return found


def query(folder, database, settings, sql, parameters):
    """As a read-only user. Returns the output and the rows read, or the error's code and message."""
    from chdb.session import Session

    with Session(folder) as session:
        session.query(f"use {database}")
        session.query(f"set {', '.join(f'{name} = {value!r}' for name, value in settings.items())}, readonly = 1")
        try:
            result = session.query(sql, "TSV", params=parameters)
        except RuntimeError as error:
            return int(re.search(r"Code: (\d+)", str(error))[1]), str(error)
        return result.bytes(), result.storage_rows_read()
