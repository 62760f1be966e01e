"""A CSV file as spreadsheets and survey tools save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ghnet.errors import GhnetError

_HEADER_WITHIN = 30
_ADDRESS = re.compile(r"(hub|lab|bucket)\W{1,3}(com|org|io)\W{1,3}\w", re.IGNORECASE)
_QUESTION = re.compile(r"\?(\s|$)|\be\.?g\b|\bexample\b", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    titles: list[str]
    """Empty if it has no header."""
    rows: Iterator[list[str]]
    """Those below the header that are not empty."""

    def column(self, name: str) -> int | None:
        return next((at for at, title in enumerate(self.titles) if _plain(title) == _plain(name)), None)


def read_sheet(path: Path, text: str, wanted: Sequence[str]) -> Sheet:
    """`wanted` are titles that the header must have."""
    csv.field_size_limit(max(len(text) + 3, csv.field_size_limit()))
    text = re.sub(r"\Asep=.\r?\n", "\n", text)
    samples = {mark: list(islice(_rows(path, text, mark, is_strict=False), _HEADER_WITHIN)) for mark in ",;\t|"}

    def header_at(mark: str) -> int | None:
        names = set(map(_plain, wanted or ["id"]))
        return next((at for at, row in enumerate(samples[mark]) if names <= set(map(_plain, row))), None)

    def regularity(mark: str) -> tuple[bool, bool, int]:
        """Prose has commas too, but not as many in each row."""
        widths = Counter(len(row) for row in samples[mark] if len(row) > 1)
        is_wide = (at := header_at(mark)) is not None and len(samples[mark][at]) > 1
        return at is not None, is_wide, max(widths.values(), default=0)

    mark = max(samples, key=regularity)
    sample, at = samples[mark], header_at(mark)
    if at is None:
        width = Counter(map(len, sample)).most_common(1)[0][0] if sample else 0
        at = next((n for n, row in enumerate(sample) if len(row) == width and sum(map(bool, row)) >= min(width, 2)), 0)
        if wanted:
            titles = sample[at] if sample else []
            absent = next((name for name in wanted if _plain(name) not in map(_plain, titles)), wanted[0])
            raise GhnetError(f"{path} has no column {absent!r}. Its columns are: {', '.join(titles)[:500]}")
        if any(_ADDRESS.search(cell) and not _QUESTION.search(cell) for row in sample[: at + 1] for cell in row):
            return Sheet([], _rows(path, text, mark))
    titles = sample[at] if sample else []
    if twice := next((name for name in wanted if list(map(_plain, titles)).count(_plain(name)) > 1), None):
        raise GhnetError(f"{path} has two columns called {twice!r}. Rename one.")
    # Some tools repeat the header on every page.
    return Sheet(titles, (row for row in islice(_rows(path, text, mark), at + 1, None) if row != titles))


def _rows(path: Path, text: str, mark: str, is_strict: bool = True) -> Iterator[list[str]]:
    # A quotation mark that is never closed would swallow this last line, along with the rest of the file.
    reader = csv.reader(io.StringIO(f"{text}\n\0", newline=""), delimiter=mark, skipinitialspace=mark != "\t")
    line = 1
    for row in reader:
        if row and row[-1].endswith("\0"):
            if is_strict and row != ["\0"]:
                raise GhnetError(f"{path}, line {line}: a quotation mark is never closed.")
            return
        if any(cells := [cell.strip() for cell in row]):
            yield cells
        line = reader.line_num + 1


def _plain(title: str) -> str:
    return re.sub(r"[\s_-]+", " ", title).strip().casefold()
