"""Calls that `enrich` and `sync` make of a stand-in GitHub: GHNET_TEST_DATA=... python -m benchmarks.api_calls."""

import gzip
import json
import tempfile
from pathlib import Path

from tests.github.recorded import secp256k1
from tests.github.standin import GitHub, standing_in
from tests.support import CommandLine, real_data, write_events


def calls(github: GitHub, study: CommandLine, *arguments: str) -> int:
    github.requests.clear()
    study(*arguments)
    return len(github.requests)


def without_authors(folder: Path) -> Path:
    """secp256k1's comments with no thread's author, and a comment on a commit beside every tenth."""
    [file] = (real_data() / "events" / "secp256k1").iterdir()
    events = [
        e for e in map(json.loads, gzip.decompress(file.read_bytes()).splitlines()) if e["type"] == "IssueCommentEvent"
    ]
    for event in events:
        del event["payload"]["issue"]["user"]
    on_commits = [
        event | {"type": "CommitCommentEvent", "payload": {"comment": {"id": number, "commit_id": f"{number:040x}"}}}
        for number, event in enumerate(events[::10])
    ]
    return write_events(folder / "events.json", *events, *on_commits)


def main() -> None:
    repository = secp256k1()
    with tempfile.TemporaryDirectory() as folder, standing_in(repository) as github:
        study = CommandLine(Path(folder, "sync"), **github.env)
        print(
            f"first sync of {len(repository.threads):,} threads: {calls(github, study, 'sync', repository.name)} calls"
        )
        print(f"second sync: {calls(github, study, 'sync', repository.name)} calls")
        for label, events in (
            ("one repository", without_authors(Path(folder))),
            ("timeline hours", real_data() / "events" / "timeline"),
        ):
            study = CommandLine(Path(folder, label), **github.env)
            study("load", events)
            made = calls(github, study, "enrich")
            [(things,)] = study.peek("select count(*) from landing_github_lookups where kind != 'repository'")
            print(f"enrich, {label}: {things:,} commits and openers in {made} calls, {things / made:.0f} per call")


if __name__ == "__main__":
    main()
