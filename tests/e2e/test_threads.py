"""`threads`, and what the listing of events says of merges and reviews, on the invented cases."""

import duckdb


def test_a_slim_merge_has_no_merger_and_a_slim_close_does_not_say(built_cases):
    columns = "number, closed_at is not null, is_merged, merger_key, first_response_at::text, reviews, participants"
    assert built_cases.peek(f"select {columns} from threads where repository = 'stubs/app' order by number") == [
        (1, True, True, None, "2026-01-11 09:01:00", 1, 2),
        (2, True, None, None, None, None, None),
        (3, True, True, None, None, None, None),
    ]


def test_the_events_end_with_whether_a_close_was_a_merge_and_a_reviews_state(built_cases, tmp_path):
    built_cases("events", "stubs/app", "--out", tmp_path / "events.parquet")
    events = duckdb.read_parquet(str(tmp_path / "events.parquet"))
    assert events.columns[-2:] == ["is_merge", "review_state"]
    assert events.filter("type like 'Pull%'").order("sequence").select("action, is_merge, review_state").fetchall() == [
        ("opened", None, None),
        ("created", None, "approved"),
        ("labeled", None, None),
        ("merged", True, None),
        ("closed", None, None),
        ("merged", True, None),
    ]
