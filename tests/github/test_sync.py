"""What a sync lands, whatever happens meanwhile."""

import pytest

from ghnet.collect.github.client import Unavailable
from ghnet.collect.github.sync import WantedRepository, sync
from tests.github.failures import invented_and_recorded
from tests.github.invented import app, event, thread, user, written
from tests.github.standin import Repository, head

APP = WantedRepository("acme/app")


def synced(client, connection, wanted=APP, reload=False):
    return sync(client, connection, wanted, reload, lambda fetched: None)


def landed(connection, kind=None):
    rows = connection.query("select kind, item_key, actor_login from landing_github_items order by item_key")
    return [row[1:] for row in rows if kind in (None, row[0])]


def is_whole(connection):
    return any(at for (at,) in connection.query("select synced_at from landing_github_syncs"))


def minute(number):
    return f"2020-01-01T{number // 60:02}:{number % 60:02}:00Z"


def crowded(github, times):
    [repository] = github.repositories
    comments = [written(1000 + n, "bea", at, event="commented") for n, at in enumerate(times)]
    repository.threads = [thread(1, "al", minute(0), *comments)]
    return comments


def test_lists_are_read_past_the_page_cap_and_through_a_crowded_second(github, client, connection):
    crowded(github, [*map(minute, range(500)), *[minute(500)] * 250, minute(501)])
    synced(client, connection)
    assert len(landed(connection, "comment")) == 751


def test_a_second_too_crowded_to_list_is_not_taken_for_the_end(github, client, connection):
    crowded(github, [*[minute(1)] * 401, minute(2)])
    with pytest.raises(Unavailable, match="than GitHub will list"):
        synced(client, connection)
    assert not is_whole(connection)


def test_an_edit_during_the_reading_hides_nothing(github, client, connection):
    comments = crowded(github, map(minute, range(300)))

    def edit(request):
        comments[len(github.requests)]["updated_at"] = minute(1000 + len(github.requests))

    github.interfere = edit
    synced(client, connection)
    assert len(landed(connection, "comment")) == 300


def test_long_lists_within_a_thread_are_read_to_their_end(github, client, connection):
    review = {"event": "reviewed", "user": user("cy"), "state": "COMMENTED", "submitted_at": minute(0)}
    events = [*(review | {"id": n} for n in range(250)), *(event("closed", "al", minute(n)) for n in range(120))]
    fans = [user(f"fan{n}") for n in range(130)]
    github.repositories[0].threads = [thread(1, "al", minute(0), *events, kind="pull", reacted=fans)]
    fetched = synced(client, connection).fetched
    assert (fetched["review"], fetched["closed"], fetched["reaction"]) == (250, 120, 130)


def test_a_later_sync_fetches_what_changed_even_after_deletions(github, client, connection):
    [repository] = github.repositories
    repository.forks = [{"id": n, "owner": user(f"f{n}"), "created_at": minute(n)} for n in range(250)]
    synced(client, connection)
    before = len(landed(connection))
    del repository.forks[:120]
    repository.forks += [{"id": n, "owner": user(f"f{n}"), "created_at": minute(n)} for n in range(250, 260)]
    repository.threads[0]["events"] += [
        written(12, "cy", minute(1), event="commented"),
        event("reopened", "al", minute(1)),
    ]
    head(repository.threads[0])["updated_at"] = minute(1)
    fetched = synced(client, connection).fetched
    assert (fetched["thread"], fetched["comment"], fetched["review"]) == (1, 1, 0)
    assert len(landed(connection)) == before + 12
    assert synced(client, connection, reload=True).fetched["review"] == 1
    assert len(landed(connection)) == before + 12


@pytest.mark.parametrize("calls", range(1, 8))
def test_a_sync_cut_off_at_any_call_is_not_whole_and_a_rerun_completes_it(github, client, connection, calls):
    github.interfere = lambda request: (500, {}, "") if len(github.requests) > calls else None
    with pytest.raises(Exception, match="answered 500"):
        synced(client, connection)
    assert not is_whole(connection)
    github.interfere = lambda request: None
    kept = {key for key, _ in landed(connection, "comment")}
    assert synced(client, connection).fetched["comment"] == 1 - len(kept)
    assert is_whole(connection)
    assert len(landed(connection)) == len({key for key, _ in landed(connection)}) == 13


def test_a_rename_is_followed_and_an_id_overrules_a_name_that_was_taken(github, client, connection):
    github.repositories[0].former_names = ("acme/old",)
    github.repositories.append(app(2, "acme/taken"))
    assert synced(client, connection, WantedRepository("acme/old")).name == "acme/app"
    assert synced(client, connection, WantedRepository("acme/taken", 1)).name == "acme/app"


@invented_and_recorded
def test_an_empty_repository_is_whole_and_a_private_one_is_refused(github, client, connection, sample):
    github.repositories = [Repository(1, "acme/app"), Repository(2, "acme/secret", private=True)]
    github.interfere = lambda request: sample("errors/409_empty_repository") if "app/comments" in request else None
    with pytest.raises(Unavailable, match="private"):
        synced(client, connection, WantedRepository("acme/secret"))
    assert not list(connection.query("select * from landing_github_lookups"))
    assert not synced(client, connection).fetched
    assert is_whole(connection)


def test_a_thread_whose_details_cannot_be_had_keeps_the_sync_from_being_whole(github, client, connection):
    failure = {
        "data": {"r0": None},
        "errors": [{"type": "SERVICE_UNAVAILABLE", "path": ["r0"], "message": "Try later"}],
    }
    github.interfere = lambda request: (200, {}, failure) if "pullRequest(" in request else None
    with pytest.raises(Unavailable, match="Try later"):
        synced(client, connection)
    assert not is_whole(connection)


def test_a_threads_facts_are_landed_without_free_text(client, connection):
    synced(client, connection)
    columns = "author_association, labels, additions, deletions, changed_files, head_sha, merge_commit_sha"
    assert list(connection.query(f"select {columns} from landing_github_threads order by thread_number")) == [
        ("OWNER", "[]", None, None, None, None, None),
        ("NONE", '[{"name": "bug"}]', 7, 2, 1, "b" * 40, "c" * 40),
    ]


def test_a_size_that_github_cannot_work_out_is_null_and_costs_nothing_else(github, client, connection):
    failure = {"data": {"r0": None}, "errors": [{"type": "SERVICE_UNAVAILABLE", "path": ["r0"], "message": "No diff"}]}
    github.interfere = lambda request: (200, {}, failure) if "additions" in request else None
    assert synced(client, connection).fetched["review"] == 1
    assert is_whole(connection)
    facts = "select author_association, additions from landing_github_threads where thread_number = 2"
    assert list(connection.query(facts)) == [("NONE", None)]
