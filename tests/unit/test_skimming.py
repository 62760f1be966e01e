"""A filtered load skims other repositories' lines. These hold it to parsing everything."""

import io
import json
import os
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghnet.collect.archive.framing import read_batches
from ghnet.collect.archive.scopes import LoadScope
from ghnet.collect.archive.selection import EventPicker
from ghnet.collect.archive.shapes import Batch, decode
from ghnet.collect.archive.skimming import skim
from ghnet.collect.archive.term_index import may_mention
from tests.support import comment

FUZZ = settings(max_examples=int(os.environ.get("GHNET_TEST_FUZZ_EXAMPLES", 400)))
SCOPE = LoadScope(frozenset({"acme/kit"}), frozenset({1}), frozenset({"acme/kit"}))
ORG = {"id": 9, "login": "org", "url": "https://api.github.com/orgs/org"}


def archived(login="al", repo=(3, "x/y"), at="2019-01-01T00:30:00Z", has_org=False, body="", spelling=None, **more):
    """A line as the archive writes it."""
    event = comment(login, at, repo, body="Thanks. " * 40 + body)
    event["payload"] |= more.pop("payload", {})
    event |= {"public": True, "created_at": event.pop("created_at")} | ({"org": ORG} if has_org else {}) | more
    return json.dumps(event, **{"separators": (",", ":"), "ensure_ascii": False} | (spelling or {})).encode()


def loaded(data, is_skimmed, block_bytes=1 << 16):
    selection, total, kept, parsed = EventPicker(SCOPE, frozenset({"acme/kit"})), Batch(), [], 0
    for batch in read_batches(io.BytesIO(data).readinto, selection.decode if is_skimmed else decode, block_bytes):
        total.absorb(batch)
        kept += selection.pick(batch.events)
        parsed += len(batch.events)
    figures = total, selection.near_names
    return SimpleNamespace(kept=kept, seen=selection.sightings, figures=figures, parsed=parsed, index=selection.index)


def test_only_the_wanted_lines_are_parsed_and_the_others_are_counted_and_indexed(tmp_path):
    repos = [(3, "x/y"), (1, "Old/Name"), (2, "ACME/Kit"), (2**24 + 77, "Acme/Other"), (5, "x/z")]
    events = [
        archived(f"p{n}", repo, f"2019-01-0{5 - n}T00:00:00Z", has_org=bool(n % 2)) for n, repo in enumerate(repos)
    ]
    found = loaded(b"\n".join([*events, b""]), True)
    total, near = found.figures
    assert [event.actor.login for event in found.kept] == ["p1", "p2"]
    assert (found.parsed, total.types, [end.day for end in total.ends]) == (2, {"IssueCommentEvent": 5}, [1, 5])
    assert near == {"acme/other"}

    receipt = SimpleNamespace(fingerprint="file", read_scope_key="scope")
    found.index.save(tmp_path, receipt)
    assert may_mention(tmp_path, receipt, [2**24 + 77], [])
    assert may_mention(tmp_path, receipt, [], ["acme/other"])
    assert not may_mention(tmp_path, receipt, [4, 2**62], ["acme/another", "a/" + "b" * 99])


def test_a_stored_index_is_read_and_a_file_without_one_may_hold_anything(tmp_path):
    receipt = SimpleNamespace(fingerprint="file", read_scope_key="scope")
    asked = [([77], []), ([], ["acme/other"]), ([4], ["acme/another"])]
    assert all(may_mention(tmp_path, receipt, *terms) for terms in asked)
    (tmp_path / "file-scope.terms").write_bytes(bytes.fromhex("785ef3656060f8352996010008c80237"))
    assert [may_mention(tmp_path, receipt, *terms) for terms in asked] == [True, True, False]


WANTED = archived("bea", (1, "acme/kit"))
DISGUISED = {
    "escaped-name": archived(repo=(2, "acme/kit")).replace(b"acme/kit", b"\\u0061cme/kit"),
    "escaped-type": archived().replace(b'"IssueC', b'"\\u0049ssueC') + b"\n" + WANTED,
    "kelvin-sign": archived(repo=(2, "acme/\u212ait")),
    "spaced-id": archived(repo=(1, "old/name")).replace(b'"repo":{"id":1,', b'"repo":{"id":1 ,'),
    "id-as-text": archived(repo=("1", "old/name")),
    "repo-inside-actor": archived(repo=(1, "a/b"), actor={"id": 5, "x": {}, "repo": {"id": 3, "name": "x/y"}}),
    "named-in-the-payload": archived(repo=(3, "/"), payload={"repo": "acme/kit"}),
    "renamed-in-2011": archived(at="2011-06-01T00:00:00Z", payload={"repo": "acme/kit"}),
    "glued": archived() + WANTED,
    "glued-to-a-cut": archived()[:300] + WANTED,
    "glued-and-respelled": archived()[:300]
    + archived(repo=(1, "a/b"), spelling={"indent": 0}).replace(b"\n", b"")
    + archived()[-300:],
    "after-nul": archived()[:300] + b"\0" * 9 + WANTED,
}


@pytest.mark.parametrize("line", DISGUISED.values(), ids=DISGUISED)
def test_a_wanted_event_is_kept_in_a_line_that_looks_like_anothers(line):
    data = b"\n".join([archived(), line, archived(), b""])
    fast, plain = loaded(data, True), loaded(data, False)
    assert len(fast.kept) == 1
    assert (fast.kept, fast.figures) == (plain.kept, plain.figures)


def test_the_halves_of_two_damaged_records_are_not_joined_by_skimming_what_lies_between():
    for at in range(1, len(WANTED)):
        data = b"\n".join([archived(), WANTED[:at], archived(), WANTED[at:], archived(), b""])
        assert loaded(data, True).kept == [], at


@pytest.mark.parametrize("has_org", [False, True])
def test_no_cut_or_hole_in_a_line_goes_unseen(has_org):
    line = archived(has_org=has_org, payload={"forkee": {"public": True, "created_at": "2018-01-01T00:00:00Z"}})
    for at in range(1, len(line)):
        for damaged in (line[:at], line[at:], line[:at] + b"\0" + line[at + 1 :]):
            found = loaded(b"\n".join([line, damaged, line, b""]), True).figures[0]
            assert (found.types.total(), found.lost) == (2, 1), damaged


@pytest.mark.parametrize("text", [b"IssueComment", b"x/y"])
def test_a_type_or_name_with_a_control_character_is_damage(text):
    line = archived().replace(text, text[:1] + b"\x01" + text[1:])
    found = loaded(b"\n".join([archived(), line, b""]), True).figures[0]
    assert (found.types, found.lost) == ({"IssueCommentEvent": 1}, 1)


@pytest.mark.parametrize("piece", [b"\n", b"\0", b'Event"'])
def test_what_is_nothing_like_events_is_not_skimmed(piece):
    assert skim(memoryview(piece * 10_000)) is None


PLAIN = st.just(None)
SPELLINGS = st.fixed_dictionaries(
    {
        "sort_keys": st.booleans(),
        "ensure_ascii": st.booleans(),
        "separators": st.sampled_from([(",", ":"), (" ,\t", " : ")]),
    }
)
OTHERS = [(3, "x/y"), (10**12, "acme/long-id"), (4, "x/" + "y" * 90), (6, "x/kit"), (7, "x/\u00e9")]
RECORDS = st.builds(
    archived,
    login=st.sampled_from(["al", "bea", "b}ot", "c{y"]),
    repo=st.just((3, "x/y"))
    | st.sampled_from([(1, "acme/kit"), (1, "Old/Name"), (2, "ACME/Kit"), (None, "acme/kit"), (1, "/"), *OTHERS]),
    at=st.sampled_from(
        ["2019-01-01T00:30:00Z", "2019-01-01T00:29:59Z", "2020-05-05T01:00:00+02:00", "2019-03-04T00:00:00Z"]
    ),
    has_org=st.booleans(),
    body=st.sampled_from(["", "", '\u00e9}{"type":1}', "PushEvent"]),
    spelling=st.booleans().flatmap(lambda is_plain: PLAIN if is_plain else SPELLINGS),
)
SCARS = [b"", b"{", b"}", b'"', b"\\", b"\n", b"\0", b"[", b",", b"\xff", b"null", b"1e999", b'{"', b"}{", b"7"]
WOUNDS = st.lists(st.tuples(st.integers(0, 750), st.integers(0, 60), st.sampled_from(SCARS)), max_size=2)
BLOCK_SIZES = st.integers(1, 2000) | st.just(1 << 16)


INTACT = st.tuples(RECORDS, st.none(), st.just(b"\n"))
BROKEN = st.tuples(RECORDS, st.none() | st.integers(1, 500), st.sampled_from([b"\n", b"", b"\0", b"\r\n"]))


@pytest.mark.parametrize("kinds", [INTACT, INTACT | BROKEN], ids=["respelled", "cut-and-glued"])
@FUZZ
@given(st.data(), BLOCK_SIZES)
def test_records_give_the_same_events_and_receipt(kinds, draws, block_bytes):
    data = b"".join(record[:end] + between for record, end, between in draws.draw(st.lists(kinds, min_size=3)))
    fast, plain = loaded(data, True, block_bytes), loaded(data, False, block_bytes)
    assert (fast.kept, fast.seen, fast.figures) == (plain.kept, plain.seen, plain.figures)


@FUZZ
@given(st.lists(st.tuples(RECORDS, WOUNDS), max_size=8), BLOCK_SIZES)
def test_fuzzed_records_cost_no_intact_neighbour_and_give_the_same_events(records, block_bytes):
    data = b""
    for record, wounds in records:
        for at, length, scar in wounds:
            record = record[:at] + scar + record[at + length :]
        data += record + b"\n"
    fast, plain = loaded(data, True, block_bytes), loaded(data, False, block_bytes)
    assert (fast.kept, fast.seen) == (plain.kept, plain.seen)
    everything = (event for batch in read_batches(io.BytesIO(data).readinto) for event in batch.events)
    assert all(decode(record).events[0] in everything for record, wounds in records if not wounds)
