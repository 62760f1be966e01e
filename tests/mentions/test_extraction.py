import gzip
import json
from collections import Counter

import pytest

from tests.mentions.invented import scan_invented
from tests.mentions.passages import PASSAGES, SURVEY
from tests.support import CommandLine, real_data


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mentions")
    study = CommandLine(folder / "workspace")
    scan_invented(study, folder)
    (folder / "long.txt").write_text("github " * 1_500_000 + "github.com/al/last")
    study("mentions", "scan", folder / "long.txt")
    study("mentions", "list")
    return study


def found_in(study, document_id):
    rows = study.peek(f"select host, owner, name from repository_mentions where document_id = '{document_id}'")
    return sorted(f"{host}:" * (host != "github.com") + "/".join(filter(None, path)) for host, *path in rows)


@pytest.mark.parametrize(("number", "text"), list(enumerate(PASSAGES)))
def test_a_passage_gives_its_mentions(study, number, text):
    assert found_in(study, f"p{number}") == sorted(PASSAGES[text].split())


@pytest.mark.parametrize(("number", "cells"), list(enumerate(SURVEY)))
def test_a_column_of_repositories_needs_no_addresses(study, number, cells):
    assert found_in(study, f"s{number}") == sorted(SURVEY[cells].split())


def test_a_line_of_ten_megabytes_is_read_to_its_end(study):
    assert found_in(study, "long.txt") == ["al/last"]


def test_only_the_mentions_are_built(study):
    assert ("interactions",) not in study.peek("show tables")


@pytest.mark.real_data
def test_the_labelled_passages_are_read_at_97_percent(tmp_path):
    data, study = real_data() / "mentions", CommandLine(tmp_path / "workspace")
    (tmp_path / "snippets.jsonl").write_bytes(gzip.decompress((data / "snippets.jsonl.gz").read_bytes()))
    labels = list(map(json.loads, gzip.decompress((data / "labels.jsonl.gz").read_bytes()).splitlines()))
    study("mentions", "scan", tmp_path / "snippets.jsonl")
    # The labels leave out Pages sites.
    sql = "select document_id, host, lower(owner), lower(name) from repository_mentions where form != 'pages'"
    found = Counter(tuple(row.values()) for row in study.listing("sql", sql))
    wanted = Counter(
        (label["snippet_id"], label["host"], label["owner"].lower(), (label["repo"] or "").lower())
        for label in labels
        if label["decidable_from_text"] and label["owner"]
    )
    # Each label that the text cannot decide excuses one other reading in its passage.
    excused = Counter(label["snippet_id"] for label in labels if not label["decidable_from_text"])
    right, wrong = (found & wanted).total(), (Counter(row[0] for row in (found - wanted).elements()) - excused).total()
    print(f"{right} of {wanted.total()} labels found, and {wrong} mentions that have none")
    assert min(right / wanted.total(), right / (right + wrong)) >= 0.97
