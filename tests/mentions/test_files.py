import json

import pytest

from ghnet.collect.papers import files
from ghnet.collect.papers.files import Columns, spool
from ghnet.errors import GhnetError

NAMED = Columns(repositories=["Code"], owner="owner name")
CLEAN = 'id,code,owner_name\n1,"a/b, c;d",al\n2,"two\nlines",\n'


@pytest.fixture
def read(tmp_path):
    def snippets(content, name="in.csv", columns=NAMED):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        spool(tmp_path / name, columns, tmp_path / "out")
        rows = map(json.loads, (tmp_path / "out").read_text().splitlines())
        return [(row["document_id"], row["text"].replace("\r", ""), row["owner_text"] or None) for row in rows]

    return snippets


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        'sep=;\nID;CODE;Owner Name\n1;"a/b, c;d";al\n2;"two\nlines";\n',
        'Survey, 2024\t\t\n\t\t\nid\tcode\towner_name\n\n1\ta/b, c;d\tal\n\t\t\n2\t"two\nlines"\n',
        'Our survey;;\n;;\n id ; code ; owner_name ;\n1; "a/b, c;d";al;\n;;;\n2;"two\nlines";;',
    ],
)
def test_a_sheet_as_saved_reads_like_the_clean_one(read, saved):
    assert read(saved) == [("1", "a/b, c;d", "al"), ("2", "two\nlines", None)]
    assert [text for _, text, _ in read(saved, columns=Columns())] == ["1", "a/b, c;d", "al", "2", "two\nlines"]


def test_a_header_is_not_scanned_and_a_first_row_of_data_is(read):
    asked = "Name,Where is it? (e.g. github.com/owner/name)\nAl,github.com/al/app\n"
    expected = [("in.csv#1", "Al", None), ("in.csv#1", "github.com/al/app", None)]
    assert read(asked, columns=Columns()) == read("Al,github.com/al/app", columns=Columns()) == expected


def test_json_lines_may_have_blank_lines_numbers_for_ids_and_any_name(read):
    lines = '\ufeff{"ID": 0, "Text": "a\\ud800"}\r\n\r\n{"id": "b", "text": null}'
    assert read(lines, "in.jsonl", Columns()) == [("0", "a?", None), ("b", "", None)]
    assert read('{"id": 1, "text": "a"}', "in.txt", Columns()) == [("1", "a", None)]
    assert read('[\n{"id": 1, "text": "a"}\n]', "in.json", Columns()) == [("1", "a", None)]
    assert read(b"caf\xe9 github.com/a/b", "in.txt", Columns()) == [("in.txt", "caf\ufffd github.com/a/b", None)]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("id,kode,owner_name\n1,a,b", "in.csv", "no column 'Code'. Its columns are: id, kode, owner_name"),
        ("code,Code,owner_name\n1,a,b", "in.csv", "two columns"),
        ('id,code,owner_name\n1,"a,b\n2,c,d', "in.csv", "line 2: a quotation mark"),
        ("id,code,owner_name\n1,a/b, c/d,al", "in.csv", "more cells than the header"),
        (CLEAN.encode("utf-16"), "in.csv", "not UTF-8"),
        ("%PDF-1.7", "in.pdf", "pdftotext"),
        ('{"id": 1, "text": "a"}\n{"id": 2, "te', "in.jsonl", "line 2 is not JSON"),
        ('{"id": 1, "body": "a"}', "in.jsonl", "line 1 needs"),
        ("x" * 201, "in.txt", "over 200 characters"),
    ],
)
def test_what_cannot_be_read_names_its_cause(read, monkeypatch, content, name, cause):
    monkeypatch.setattr(files, "TEXT_AT_MOST", 200)
    with pytest.raises(GhnetError, match=cause):
        read(content, name, NAMED if name == "in.csv" else Columns())
