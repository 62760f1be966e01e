"""Lists of repositories as people save them: typed by hand, or exported from a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from ghnet.errors import GhnetError
from ghnet.repository_names import parse_repository

MAX_BYTES = 5_000_000

_REPOSITORY_WORDS = r"repo|repos|repository|repositories|project|projects|name|names|nwo|slug|url|urls|link|links"
# Made of such words alone, so that `parent_repo`, `repo_id` and `my-project` are not.
_TITLE = re.compile(
    rf"(?=.*({_REPOSITORY_WORDS}|github))(({_REPOSITORY_WORDS}|github|git|html|clone|web|full|with"
    r"|owner|user|org)[\W_]*)+",
    re.I,
)
_OWNER_TITLE = re.compile(r"(repo(sitory)?[\W_]?)?(owner|org|organi[sz]ation|user)([\W_]?(login|name))?", re.I)
_NAME_TITLE = re.compile(r"(repo(sitory)?|project)([\W_]?name)?|name", re.I)
# What R and pandas call a column that has no name.
_DEFAULT_TITLE = re.compile(r"x|V1|0")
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
    lines = _on_github(header, lines)
    if all(len(cells) == 1 for _, cells in lines):
        header, lines = " ".join(header).split(), [(number, _words(cells[0])) for number, cells in lines]
    if not lines:
        raise GhnetError(f"{path} lists no repositories. Write one owner/name on each line.")
    names = []
    for number, text in _column(path, header, lines):
        if not (name := _repository(text)):
            raise GhnetError(
                f"{path}, line {number}: {text[:100]!r} is not a GitHub repository. "
                "Write owner/name or its github.com address, or start the line with # if it is a header or a note."
            )
        names.append(name)
    return list(dict.fromkeys(names))


def _lines(path: Path, text: str) -> list[Line]:
    """Each line that says something, with its number and cells."""
    text = re.sub(r"\r\n?", "\n", text)
    text = re.sub(r'(?im)^[ \t]*(#(?![,;\t]\S)|"#|sep=.$|```).*', "", text)
    # Of a Markdown link, the address.
    text = re.sub(r"\[[^][\n]*\]\(([^()\s]+)\)", r"\1", text)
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


def _on_github(header: Sequence[str], lines: list[Line]) -> list[Line]:
    """`ghnet mentions list` also has other hosts' repositories, and those that do not exist."""
    titles = [title.lower() for title in header]
    if "host" not in titles or "status" not in titles:
        return lines

    def is_wanted(cells: Sequence[str]) -> bool:
        row = dict(zip(titles, map(str.lower, cells), strict=False))
        is_elsewhere = row.get("host") in ("gitlab.com", "bitbucket.org")
        return not is_elsewhere and row.get("status") not in ("not found", "owner only")

    if lines and not any(is_wanted(cells) for _, cells in lines):
        raise GhnetError("Of a list with `host` and `status`, only GitHub's count, less those not found. None is left.")
    return [line for line in lines if is_wanted(line[1])]


def _words(text: str) -> list[str]:
    return [word.strip('"') for word in text.split()]


def _split_header(lines: list[Line]) -> tuple[list[str], list[Line]]:
    """The header, if any, and the lines below it. Lines above it are titles. Any other line is data, and is checked."""
    candidates = []
    for at, (_, cells) in enumerate(lines[:10]):
        words, filled = " ".join(cells).split(), list(filter(None, cells))
        if any(_repository(word) and not _TITLE.fullmatch(word) for word in words):
            break
        if _owner_and_name(cells):
            return cells, lines[at + 1 :]
        is_aligned = len(filled) == 1 and re.search(r"\S  +\S", filled[0])
        if any(map(_TITLE.fullmatch, words if is_aligned else filled)) or all(map(_DEFAULT_TITLE.fullmatch, filled)):
            candidates.append((len(filled) > 1, at))
    if not candidates:
        return [], lines
    at = max(candidates)[1]
    return lines[at][1], lines[at + 1 :]


def _owner_and_name(titles: Sequence[str]) -> tuple[int, int] | None:
    owners = [at for at, title in enumerate(titles) if _OWNER_TITLE.fullmatch(title)]
    # `repo` is surer than `name`, which may be a person's.
    names = sorted((title.lower() == "name", at) for at, title in enumerate(titles) if _NAME_TITLE.fullmatch(title))
    return (owners[0], names[0][1]) if owners and names else None


def _column(path: Path, header: Sequence[str], lines: Sequence[Line]) -> list[tuple[int, str]]:
    """Each line's number and the text that should be its repository."""
    width = max(len(header), *(len(cells) for _, cells in lines))
    columns = [[cells[at] if at < len(cells) else "" for _, cells in lines] for at in range(width)]
    numbers = [number for number, _ in lines]
    if pair := _owner_and_name(header):
        rows = zip(numbers, columns[pair[0]], columns[pair[1]], strict=True)
        return [(number, name if "/" in name else f"{owner}/{name}") for number, owner, name in rows]
    if not header and len(lines) == 1 and all(map(_repository, filter(None, lines[0][1]))):
        return [(numbers[0], cell) for cell in lines[0][1] if cell]

    parsed = [[_repository(text) for text in column] for column in columns]
    filled = [at for at in range(width) if any(parsed[at])]
    titled = [at for at in filled if at < len(header) and _TITLE.fullmatch(header[at])]
    candidates = [at for at in titled if "repo" in header[at].lower()] or titled or filled or [0]
    best = max(candidates, key=lambda at: sum(map(bool, parsed[at])))
    for number, ours, *others in zip(numbers, parsed[best], *(parsed[at] for at in candidates), strict=True):
        if ours and (other := next((name for name in others if name and name != ours), None)):
            raise GhnetError(
                f"{path}, line {number} has both {ours} and {other}. "
                "Put one repository on each line, or head the right column, and no other, `repository`."
            )
    return [(number, text or " ".join(cells)) for (number, cells), text in zip(lines, columns[best], strict=True)]


def _repository(text: str) -> str | None:
    try:
        return None if _LOOKS_LIKE_ONE.fullmatch(text) else parse_repository(text)
    except GhnetError:
        return None
