"""What GitHub itself published or answered. Only tests marked `real_data` may use it."""

import gzip
import json

import graphql

from tests.github.standin import Repository
from tests.support import real_data


def _text(name):
    return gzip.decompress((real_data() / "github-api" / name).read_bytes()).decode()


def _json_lines(name):
    return [json.loads(line) for line in _text(name).split("\n") if line]


def real_schema():
    # graphql-core finds fault with the schema itself, which GitHub serves all the same.
    return graphql.build_schema(_text("schema.graphql.gz"), assume_valid=True)


def recordings():
    return {recording["name"].removesuffix(".json"): recording for recording in _json_lines("recordings.jsonl.gz")}


def replayed(name):
    """A recording, as an answer of the stand-in."""
    recording = recordings()[name]
    kept = ("date", "retry-after", "x-ratelimit-remaining", "x-ratelimit-reset")
    headers = {name: value for name, value in (recording.get("headers") or {}).items() if name in kept}
    # The recording of a block under the terms of service has no status. With 403, only its body gives it away.
    return recording["status"] or 403, headers, recording["body"]


def secp256k1():
    threads = _json_lines("secp256k1-threads.jsonl.gz")
    return Repository(16648618, "bitcoin-core/secp256k1", threads, "2014-02-08T17:00:00Z")
