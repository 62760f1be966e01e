"""The user's own text: plain, JSON Lines or CSV."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

import msgspec

from ghnet.collect.papers.rows import Snippet, as_text
from ghnet.collect.papers.sheets import read_sheet
from ghnet.errors import GhnetError
from ghnet.warehouse.base import Change, Connection

TEXT_AT_MOST = 20_000_000
"""Characters in a plain file, a line of JSON Lines, or a sheet."""

_SHEETS, _JSON = (".csv", ".tsv"), (".jsonl", ".ndjson", ".json")
_IN_FOLDERS = (".txt", ".md", ".rst", ".tex", ".bib", ".xml", ".nxml", ".html", *_SHEETS, *_JSON)
_FACTS = {
    "doi": ("doi",),
    "title": ("title",),
    "journal": ("journal", "source title"),
    "published": ("date", "published", "year"),
    "licence": ("licence", "license"),
}


@dataclass(frozen=True)
class Columns:
    """Titles in a sheet. With none, every cell is read as text."""

    texts: Sequence[str] = ()
    repositories: Sequence[str] = ()
    owner: str | None = None
    id: str | None = None

    @property
    def named(self) -> list[str]:
        return [*self.texts, *self.repositories, *filter(None, [self.owner, self.id])]


def files_among(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """Those to read, and those in folders that are passed over."""
    found, others = [], []
    for path in paths:
        within = [
            file for file in sorted(path.rglob("*")) if file.is_file() and "/." not in f"/{file.relative_to(path)}"
        ]
        texts = [file for file in within if file.suffix.lower() in _IN_FOLDERS]
        if path.is_dir() and not texts:
            raise GhnetError(f"{path} holds no file that ends in {', '.join(_IN_FOLDERS)}.")
        found += texts if path.is_dir() else [path]
        others += [file for file in within if file.suffix.lower() not in _IN_FOLDERS]
    return list({file.resolve(): file for file in found}.values()), others


def forget(connection: Connection, paths: Sequence[Path]) -> int:
    """Returns the number of files."""
    stored = [
        origin for (origin,) in connection.query("select distinct origin from landing_snippets where source = 'file'")
    ]
    origins = set()
    for path in paths:
        if not (within := {origin for origin in stored if Path(origin).is_relative_to(_origin(path))}):
            raise GhnetError(f"{path} was never scanned. Those that were are in landing_snippets.origin.")
        origins |= within
    connection.apply([Change("landing_snippets", "origin", sorted(origins))])
    return len(origins)


def spool(path: Path, columns: Columns, to: Path) -> int:
    """Writes the file's snippets as rows to land, and returns their number."""
    origin, count, encoder = _origin(path), 0, msgspec.json.Encoder()
    # Addresses are ASCII, so whatever else is in the file need not decode.
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file, to.open("wb") as out:
        for count, snippet in enumerate(_snippets(path, file, columns), 1):
            snippet.origin, snippet.position = origin, count
            out.write(encoder.encode(snippet) + b"\n")
    return count


def land(connection: Connection, spools: dict[Path, Path]) -> None:
    """A file replaces what it held when it was last scanned."""
    origins = [_origin(path) for path in spools]
    connection.apply([Change("landing_snippets", "origin", origins, files=list(spools.values()))])


def _origin(path: Path) -> str:
    return as_text(path.resolve()) or ""


def _snippets(path: Path, file: TextIO, columns: Columns) -> Iterator[Snippet]:
    start, suffix, name = file.read(4096), path.suffix.lower(), as_text(path.name) or ""
    if 20 * start.count("\0") > len(start) or start.startswith(("%PDF", "PK\x03")):
        raise GhnetError(f"{path} is not UTF-8 text. Save it as text or CSV in UTF-8; for a PDF, try pdftotext.")
    if suffix in _JSON and columns.named:
        raise GhnetError(f"{path} is JSON, and the options that name columns are for CSV. Scan it without them.")
    file.seek(0)
    if suffix in _JSON or re.match(r'\s*\{\s*"[^\n]*"text"\s*:', start):
        records = _json_array(path, file) if start.lstrip().startswith("[") else _json_lines(path, file)
        return (_document(place, record) for place, record in records)
    text = _checked(path, file.read(TEXT_AT_MOST + 1))
    return _cells(path, name, text, columns) if suffix in _SHEETS or columns.named else iter([Snippet(name, text)])


def _checked(place: object, text: str) -> str:
    if len(text) > TEXT_AT_MOST:
        raise GhnetError(
            f"{place} has over {TEXT_AT_MOST:,} characters. Split it, or use JSON Lines with shorter texts."
        )
    return text.replace("\0", "")


def _json_lines(path: Path, file: TextIO) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(iter(lambda: file.readline(TEXT_AT_MOST + 1), ""), 1):
        if line := _checked(place := f"{path}, line {number}", line).strip().lstrip("\ufeff"):
            yield place, _parsed(place, line)


def _json_array(path: Path, file: TextIO) -> Iterator[tuple[str, Any]]:
    for number, record in enumerate(_parsed(path, _checked(path, file.read(TEXT_AT_MOST + 1))), 1):
        yield f"{path}, item {number}", record


def _parsed(place: object, text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise GhnetError(
            f"{place} is not JSON ({error}). Put one object, with `id` and `text`, on each line."
        ) from None


def _document(place: str, found: Any) -> Snippet:
    record = {name.strip().lower(): value for name, value in found.items()} if isinstance(found, dict) else {}
    identifier, text = as_text(record.get("id")), record.get("text", 0)
    if not identifier or not isinstance(text, str | None):
        raise GhnetError(f"{place} needs an `id`, and a `text` that is a string.")
    facts = {f: next(filter(None, (as_text(record.get(n)) for n in names)), None) for f, names in _FACTS.items()}
    return msgspec.structs.replace(Snippet(identifier, as_text(text) or ""), **facts)


def _cells(path: Path, name: str, text: str, columns: Columns) -> Iterator[Snippet]:
    sheet = read_sheet(path, text, columns.named)
    id_at = sheet.column(columns.id or "id")
    # In a sheet without DOIs, a title or a date is unlikely to be an article's.
    facts_at = {
        fact: list(map(sheet.column, names)) for fact, names in _FACTS.items() if sheet.column("doi") is not None
    }
    owner_at = sheet.column(columns.owner) if columns.owner else None
    texts, repositories = (
        {sheet.column(title) for title in titles} for titles in (columns.texts, columns.repositories)
    )
    for number, row in enumerate(sheet.rows, 1):
        cells: dict[int | None, str] = dict(enumerate(row))
        identifier = cells.get(id_at) or f"{name}#{number}"
        # A row that is too long had an unquoted separator, and its cells are not where the header says.
        if columns.named and len(sheet.titles) > 1 and any(row[len(sheet.titles) :]):
            raise GhnetError(f"{path}: the row {', '.join(row)[:80]!r} has more cells than the header. Quote its text.")
        if len(sheet.titles) == 1:
            cells = {0: ", ".join(row)}
        facts = {fact: next(filter(None, map(cells.get, places)), None) for fact, places in facts_at.items()}
        for at in sorted(filter(lambda at: at is not None, texts | repositories or cells), key=str):
            if cells.get(at) or (at in repositories and cells.get(owner_at)):
                snippet = Snippet(identifier, cells.get(at, ""), at in repositories, cells.get(owner_at))
                yield msgspec.structs.replace(snippet, **facts)
