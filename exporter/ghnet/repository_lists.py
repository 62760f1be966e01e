"""Lists of repositories as people save them: typed by hand, or exported from a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.repository_names import parse_repository

MAX_BYTES = 5_000_000

# Headers, from the surest to the least sure.
_HEADERS = (
    r"(github[ _-]?)?(repo(s|sitory|sitories)?([ _-]?(name|url|slug|link))?"
    r"|full[ _-]?name|name[ _-]?with[ _-]?owner|nwo)",
    r"(owner|user|org|organi[sz]ation)/(name|repo|repository|project)",
    r".*(repo|github|url|link|slug).*",
    r".*(name|project).*",
)
_OWNER_HEADER = re.compile(r"(repo(sitory)?[ _-]?)?(owner|org|organi[sz]ation|user)([ _-]?(login|name))?", re.I)
_LOOKS_LIKE_ONE = re.compile(r"n/a|[\d.]+/[\d.]+", re.I)

Line = tuple[int, list[str]]


def read_repository_list(path: Path) -> list[str]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise GhnetError(f"{path} is over {MAX_BYTES // 10**6} MB. Name a list of repositories, one on each line.")
    if b"\0" in data:
        raise GhnetError(f"{path} is not UTF-8 text. Save it as CSV in UTF-8.")
    # Names are ASCII, so whatever else is in the file need not decode.
    lines = _lines(path, data.decode("utf-8-sig", errors="replace"))
    header, lines = _split_header(lines)
    if all(len(cells) == 1 for _, cells in lines):
        header, lines = " ".join(header).split(), [(number, cells[0].split()) for number, cells in lines]
    if not lines:
        raise GhnetError(f"{path} lists no repositories. Write one owner/name on each line.")
    names = []
    for number, text in _column(path, header, lines):
        if not (name := _repository(text)):
            raise GhnetError(
                f"{path}, line {number}: {text[:100]!r} is not a GitHub repository. "
                "Write owner/name or its github.com address, or start the line with #."
            )
        names.append(name)
    return list(dict.fromkeys(names))


def _lines(path: Path, text: str) -> list[Line]:
    """Each line that says something, with its number and cells."""
    text = re.sub(r"\r\n?", "\n", text)
    text = re.sub(r'(?im)^[ \t]*(#(?![,;\t]\S)|"#|sep=.$|```).*', "", text)
    unquoted = re.sub(r'"[^"]*"|[ \t]#.*', "", text).split("\n")
    lines_with = {mark: sum(mark in line for line in unquoted) for mark in "\t;,|"}
    delimiter = max(lines_with, key=lambda mark: lines_with[mark])
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    lines, number = [], 1
    try:
        for row in reader:
            if text.count('"') % 2 and any("\n" in cell for cell in row):
                raise csv.Error("a quotation mark is never closed")
            cells = [re.sub(r"\s#.*", "", cell).strip().strip("'\"`\u200b") for cell in row]
            if any(cell.strip("-:") for cell in cells):
                lines.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise GhnetError(f"{path}, line {number}: {error}.") from error
    return lines


def _split_header(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The header, if any, and the lines below it. Lines above it are titles."""
    candidates = []
    for at, (_, cells) in enumerate(lines[:10]):
        if any(_repository(word) and _sureness(word) != 1 for word in " ".join(cells).split()):
            break
        words = [cell for cell in cells if cell]
        known = [sureness for word in words if (sureness := _sureness(word)) is not None]
        if known and any(map(_OWNER_HEADER.fullmatch, words)):
            return cells, lines[at + 1 :]
        # A lone `my-project` lacks its owner, and `flask,3` too: neither is a header.
        is_data = any(re.search(r"^[\d.]+$|github\.com" + r"|[-.]" * (len(words) == 1), word, re.I) for word in words)
        is_sure = min(known, default=2) < 2
        if is_sure or (not is_data and (known or len(words) > 1)):
            candidates.append((len(words) > 1, is_sure, at))
    if not candidates:
        return [], lines
    at = max(candidates)[2]
    return lines[at][1], lines[at + 1 :]


def _column(path: Path, header: Sequence[str], lines: Sequence[Line]) -> list[tuple[int, str]]:
    width = max(len(cells) for _, cells in lines)
    columns = [[cells[at] if at < len(cells) else "" for _, cells in lines] for at in range(width)]
    numbers = [number for number, _ in lines]
    titles = [*header, *[""] * width][:width]
    parsed = [[_repository(text) for text in column] for column in columns]
    counts = [sum(map(bool, names)) for names in parsed]
    named = sorted((sureness, at) for at, title in enumerate(titles) if (sureness := _sureness(title)) is not None)

    if chosen := [at for _, at in named if counts[at]]:
        return list(zip(numbers, columns[chosen[0]], strict=True))
    owners = [at for at, title in enumerate(titles) if _OWNER_HEADER.fullmatch(title)]
    if owners and (names := [at for _, at in named if at not in owners]):
        return [(n, f"{a}/{b}") for n, a, b in zip(numbers, columns[owners[0]], columns[names[0]], strict=True)]
    if not header and len(lines) == 1 and all(map(_repository, filter(None, lines[0][1]))):
        return [(numbers[0], cell) for cell in lines[0][1] if cell]
    best = counts.index(max(counts))
    for line, ours, *others in zip(lines, parsed[best], *parsed, strict=True):
        if ours and (other := next((name for name in others if name and name != ours), None)):
            raise GhnetError(
                f"{path}, line {line[0]} has both {ours} and {other}. "
                "Put one repository on each line, or head the right column `repository`."
            )
    return [(number, text or " ".join(cells)) for (number, cells), text in zip(lines, columns[best], strict=True)]


def _sureness(title: str) -> int | None:
    return next((at for at, pattern in enumerate(_HEADERS) if re.fullmatch(pattern, title, re.I)), None)


def _repository(text: str) -> str | None:
    try:
        return None if _LOOKS_LIKE_ONE.fullmatch(text) else parse_repository(text)
    except GhnetError:
        return None
