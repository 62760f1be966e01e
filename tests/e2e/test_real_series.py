"""tugraph's year, against a count made straight from its events."""

import gzip
import json

import pytest

from tests.support import real_data

pytestmark = pytest.mark.real_data


def test_the_series_and_the_stream_equal_a_count_of_the_events(study):
    [file] = (real_data() / "events" / "tugraph-2023").iterdir()
    events = [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]
    study("load", file)

    def people(found, kind, action=None):
        return {e["actor"]["id"] for e in found if kind in e["type"] and action in (None, e["payload"].get("action"))}

    def series(found):
        members, forks, rows = set(), 0, []
        for month in sorted({event["created_at"][:7] for event in events}):
            now = [event for event in found if event["created_at"].startswith(month)]
            active = people(now, "Issue") | people(now, "PullRequest") | people(now, "Push")
            new_forks = sum(event["type"] == "ForkEvent" for event in now)
            members, forks = members | active, forks + new_forks
            added = {event["payload"]["member"]["id"] for event in now if event["type"] == "MemberEvent"}
            counted = (active, members, people(now, "PullRequestEvent", "opened"), people(now, "Push"), added)
            rows.append([f"{month}-01", new_forks, forks, *map(len, counted), len(people(now, "Watch"))])
        return [list(map(str, row)) for row in rows]

    def printed(*options):
        return [list(row.values())[1:10] for row in study.listing("series", *options)]

    bots = {"claassistant", "codecov-commenter"}
    humans = [
        e for e in events if not e["actor"]["login"].endswith("[bot]") and e["actor"]["login"].lower() not in bots
    ]
    assert printed("--bots") == series(events)
    assert printed() == series(humans) != series(events)
    assert [row["event_id"] for row in study.listing("events")] == [
        event["id"] for event in sorted(events, key=lambda event: (event["created_at"], int(event["id"])))
    ]
