import bz2
import gzip
import io
import json
import lzma
import random
import tarfile
import zipfile

import pytest

from ghnet.collect.papers import files
from ghnet.collect.papers.files import Columns, files_among, spool
from ghnet.errors import GhnetError

NAMED = Columns(repositories=["Code"], owner="owner name")
CLEAN = 'id,code,owner_name\n1,"a/b, c;d",al\n2,"two\nlines",\n'
DASHED = "Müller\u2019s github.com/al/deep\u2013learning"
KINDS = {"in.txt": DASHED, "in.csv": f"text\r\n{DASHED}\r\n", "in.jsonl": f'{{"id": 1, "text": "{DASHED}"}}\r\n'}
PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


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


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("id,kode,owner_name\n1,a,b", "in.csv", "no column 'Code'. Its columns are: id, kode, owner_name"),
        ("code,Code,owner_name\n1,a,b", "in.csv", "two columns"),
        ('id,code,owner_name\n1,"a,b\n2,c,d', "in.csv", "line 2: a quotation mark"),
        ("id,code,owner_name\n1,a/b, c/d,al", "in.csv", "more cells than the header"),
        (CLEAN.encode("utf-16-le"), "in.csv", "binary, not text"),
        (CLEAN.encode("utf-16")[:-1], "in.csv", "UTF-16 text, but is damaged"),
        ('id,code,owner_name\n1,"a,b\n2,"c",d', "in.csv", "line 2: a quotation mark"),
        (gzip.compress(b"x\n" * 101, mtime=0), "in.txt.gz", "over 200 characters"),
        ("", "in.csv", "is empty"),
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


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_kind_of_file_may_be_in_any_usual_encoding(read, name, encoding):
    assert [text for _, text, _ in read(KINDS[name].encode(encoding), name, Columns())] == [DASHED]


@pytest.mark.parametrize("text", ["é", "a\u2013b", "deep™", "BM,a/b €"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_few_characters_are_enough(read, text, encoding):
    assert read(text.encode(encoding), "in.txt", Columns()) == [("in.txt", text, None)]


@pytest.mark.parametrize(
    ("filling", "encoding"),
    [("x", "cp1252"), ("é", "cp1252"), ("é😀 ", "utf-8"), ("語", "utf-8"), ("😀x", "utf-16"), ("x😀", "utf-16-be")],
)
def test_a_long_file_is_decoded_to_its_end(read, filling, encoding):
    text = filling * 1_500_000 + DASHED
    saved = "\ufeff" * (encoding == "utf-16-be") + text
    [(_, found, _)] = read(saved.encode(encoding), "in.txt", Columns())
    assert (len(found), set(found), found[-50:]) == (len(text), set(text), text[-50:])


def test_a_stray_byte_leaves_the_utf8_around_it_whole(read):
    assert read(DASHED.encode("utf-8-sig") + b" caf\xe9", "in.txt", Columns()) == [("in.txt", f"{DASHED} café", None)]


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("suffix", PACKERS)
def test_a_compressed_file_reads_like_the_clean_one_whatever_its_name(read, name, suffix):
    clean, packed = read(KINDS[name], name, Columns()), PACKERS[suffix](KINDS[name].encode("cp1252"))
    assert read(packed, name + suffix, Columns()) == read(packed, name, Columns()) == clean
    assert read(KINDS[name], name + suffix, Columns()) == clean


@pytest.mark.parametrize("pack", PACKERS.values())
def test_a_damaged_compressed_file_is_refused(read, pack):
    packed = pack(CLEAN.encode())
    for damaged in (packed[:-12], packed[:12] + bytes(byte ^ 0x55 for byte in packed[12:])):
        with pytest.raises(GhnetError, match="damaged or cut short"):
            read(damaged)


def test_a_folders_compressed_text_is_read(tmp_path):
    for name in ("a.txt.gz", "b.CSV.XZ", "c.tar.gz", "d.zip"):
        (tmp_path / name).touch()
    assert [[file.name for file in found] for found in files_among([tmp_path])] == [
        ["a.txt.gz", "b.CSV.XZ"],
        ["c.tar.gz", "d.zip"],
    ]


def test_what_is_not_text_is_refused_whatever_its_name(read):
    text = DASHED.encode() * 5000
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", text)
    with tarfile.open(fileobj=(tarred := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("a-folder-of-papers/one-paper-with-a-long-name.txt")
        member.size = len(text)
        archive.addfile(member, io.BytesIO(text))
    twice = gzip.compress(gzip.compress(text))
    for content in (zipped.getvalue(), tarred.getvalue(), twice, random.Random(1).randbytes(5000)):
        with pytest.raises(GhnetError, match="binary, not text"):
            read(content, "in.txt", Columns())


def test_text_from_a_pdf_may_have_a_few_control_characters(read):
    text = f"\x0c{DASHED}\x02 and so on\x0c"
    assert read(text + "\0", "in.txt", Columns()) == [("in.txt", text, None)]


def test_a_folder_that_was_moved_counts_once_and_another_file_that_is_gone_stays(study, tmp_path):
    for name in ("papers/same.txt", "papers/edited.txt", "elsewhere/edited.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    study("mentions", "scan", tmp_path / "papers", tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "edited.txt").unlink()
    (tmp_path / "papers").rename(tmp_path / "moved")
    (tmp_path / "moved" / "edited.txt").write_text("new")
    study("mentions", "scan", tmp_path / "moved")
    texts = study.peek("select text from landing_snippets order by 1")
    assert texts == [("elsewhere/edited.txt",), ("new",), ("papers/same.txt",)]
