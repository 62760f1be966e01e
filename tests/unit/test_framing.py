import io
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ghnet.collect.archive import framing
from ghnet.collect.archive.faults import UnreadableFile
from ghnet.collect.archive.scopes import Scope
from ghnet.collect.archive.selection import Selection
from ghnet.collect.archive.shapes import decode_envelopes
from tests.support import comment, lines

EVENTS = [comment(login, body='}{"type":"FakeEvent"} \u2028 é\n[') for login in ("al", "bea", "cy")]
AL, BEA, CY = (lines(event).strip() for event in EVENTS)


def read(data, block_bytes=framing.BLOCK_BYTES):
    batches = list(framing.read_batches(io.BytesIO(data).read, block_bytes=block_bytes))
    return [event.actor.login for batch in batches for event in batch.events], sum(batch.lost for batch in batches)


@pytest.mark.parametrize("block_bytes", [1, 7, 300, 1 << 18])
@pytest.mark.parametrize(
    "data",
    [
        lines(*EVENTS),
        AL + BEA + CY,
        b"\xef\xbb\xbf" + b"\r\n\r\n".join([AL, BEA, CY]),
        AL + b"\n" + b"\0" * 5000 + BEA + b"\n" + CY + b"\0" * 9,
        json.dumps(EVENTS).encode(),
        json.dumps(EVENTS, indent=2, ensure_ascii=False, sort_keys=True).encode(),
        json.dumps(EVENTS[:2]).encode() + json.dumps(EVENTS[2:], indent="\t").encode(),
        lines(*EVENTS).replace(b"\\u00e9", b"\xe9"),
        lines(*EVENTS).replace(b"\\u00e9", b"\\ud83d "),
    ],
    ids=["lines", "glued", "bom-crlf", "nul", "array", "pretty", "pages", "latin-1", "half-surrogate"],
)
def test_every_layout_gives_the_same_events(data, block_bytes):
    assert read(data, block_bytes) == (["al", "bea", "cy"], 0)


@pytest.mark.parametrize("between", [b"", b"\n", b"\0\0"])
def test_a_record_cut_anywhere_loses_only_itself(between):
    for end in range(1, len(BEA)):
        assert read(AL + b"\n" + BEA[:end] + between + CY + b"\n") == (["al", "cy"], 1), end
        assert read(AL + b"\n" + BEA[end:] + between + CY + b"\n") == (["al", "cy"], 1), end


def test_each_damaged_record_is_counted():
    damaged = [BEA[:90] + BEA[:120], b"<html>", b'{"message":"Not Found"}', BEA.replace(b"2019-01", b"someday")]
    assert read(b"\n".join([AL, *damaged, CY, BEA[:50]])) == (["al", "cy"], 6)


def test_a_record_cut_inside_an_array_does_not_swallow_the_rest():
    assert read(b"[" + AL + b',{"type":"IssuesEvent","labels":[' + BEA + b"," + CY + b"]") == (["al", "bea", "cy"], 1)


@given(st.lists(st.tuples(st.binary(max_size=30), st.integers(0, len(BEA) - 1)), max_size=6), st.integers(1, 900))
def test_noise_never_costs_an_intact_neighbour(damage, block_bytes):
    data = b"".join(BEA[:end] + noise.replace(b"}", b"") + AL for noise, end in damage)
    assert read(data, block_bytes)[0] == ["al"] * len(damage)


def test_endless_text_is_refused_without_reading_it_all():
    given_out = []

    def endless(size):
        given_out.append(size)
        return b"a" * size

    with pytest.raises(UnreadableFile, match="over 32 MB"):
        list(framing.read_batches(endless))
    assert sum(given_out) <= 2 * framing.MAX_RECORD_BYTES


def test_endless_nesting_is_refused():
    with pytest.raises(UnreadableFile, match="nested"):
        read(b'{"a":' * 100_000)


def test_a_record_that_is_nested_too_deep_costs_only_itself():
    deep = BEA.replace(b'"action"', b'"x":' + b"[" * 50_000 + b"]" * 50_000 + b',"action"')
    assert read(b"\n".join([AL, deep, CY])) == (["al", "cy"], 1)


@pytest.mark.parametrize("piece", [b'{"', b'{"a":1,', b'{"a":[', b'{"a":1}\n', b"\0", b"\n", b" "])
def test_endless_repeats_are_refused_after_a_bounded_amount(piece):
    given_out = []

    def endless(size):
        given_out.append(size)
        return piece * (size // len(piece))

    with pytest.raises(UnreadableFile):
        list(framing.read_batches(endless))
    assert sum(given_out) <= framing.MAX_GAP_BYTES + framing.BLOCK_BYTES


SPELLINGS = st.fixed_dictionaries(
    {
        "sort_keys": st.booleans(),
        "ensure_ascii": st.booleans(),
        "separators": st.sampled_from([(",", ":"), (" ,\t", " : ")]),
    }
)
SCARS = st.sampled_from(
    [b"", b"{", b"}", b'"', b"\\", b"\n", b"\0", b"[", b",", b"\xff", b"null", b"1e999", b'{"', b"}{"]
)
WOUNDS = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 60), SCARS), max_size=3)


@settings(max_examples=int(os.environ.get("GHNET_TEST_FUZZ_EXAMPLES", 400)))
@given(st.lists(st.tuples(st.booleans(), SPELLINGS, st.booleans(), WOUNDS), max_size=6), st.integers(1, 2000))
def test_fuzzed_records_cost_no_intact_neighbour_and_the_fast_path_agrees_with_the_plain_one(records, block_bytes):
    data, intact = b"", []
    for number, (is_wanted, spelling, is_escaped, wounds) in enumerate(records):
        event = comment(f"p{number}", repo=(1, "acme/app") if is_wanted else (2, "x/y"), body='\u00e9}{"type":1}')
        record = json.dumps(event, **spelling).encode()
        record = (
            record.replace(b"acme/app", b"\\u0061cme\\/app").replace(b'"repo"', b'"rep\\u006f"')
            if is_escaped
            else record
        )
        for at, length, scar in wounds:
            record = record[:at] + scar + record[at + length :]
        data += record + b"\n"
        intact += [] if wounds else [f"p{number}"]

    def kept(*decoder):
        selection = Selection(Scope(frozenset({"acme/app"}), frozenset({1}), frozenset({"acme/app"})), frozenset())
        batches = framing.read_batches(io.BytesIO(data).read, *decoder, block_bytes=block_bytes)
        return [event for batch in batches for event in selection.pick(batch)]

    assert set(intact) <= set(read(data, block_bytes)[0])
    assert kept(decode_envelopes) == kept()


REPOS = st.sampled_from([(1, "acme/app"), (1, "Old/Name"), (2, "ACME/App"), (3, "x/y"), (None, "acme/app"), (1, "/")])


@given(st.lists(st.tuples(REPOS, st.sampled_from(["2011", "2019"]), st.booleans()), min_size=1, max_size=8))
def test_choosing_by_envelope_keeps_what_full_decoding_keeps(specs):
    events = [comment(f"p{n}", f"{year}-01-01T00:00:00Z", repo) for n, (repo, year, _) in enumerate(specs)]
    data = b"".join(
        lines(e) if tidy else json.dumps(e, sort_keys=True).encode()
        for e, (*_, tidy) in zip(events, specs, strict=True)
    )
    selection = Selection(Scope(frozenset({"acme/app"}), frozenset({1}), frozenset({"acme/app"})), frozenset())
    kept = [e for batch in framing.read_batches(io.BytesIO(data).read, decode_envelopes) for e in selection.pick(batch)]
    everything = [e for batch in framing.read_batches(io.BytesIO(data).read) for e in batch.events]
    assert kept == [event for event in everything if event.repo.id != 3]
