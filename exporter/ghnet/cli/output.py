"""Listings on standard output, everything else on standard error."""

import re
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ghnet.publish.tables import write_csv

NAMED_AT_MOST = 20
_ROWS_ON_A_TERMINAL = 1000

stderr = Console(stderr=True, markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    """Text from events must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def say(message: str) -> None:
    stderr.print(printable(message), soft_wrap=True)


def warn(message: str) -> None:
    say(f"Warning: {message}")


def counted(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def listed(names: Sequence[str]) -> str:
    more = len(names) - NAMED_AT_MOST
    return ", ".join(names[:NAMED_AT_MOST]) + (f" and {more:,} more" if more > 0 else "")


def listing(columns: Sequence[str], rows: Iterable[Sequence[object]], spare: int = 0) -> None:
    """A table on a terminal, CSV when piped. The last `spare` columns give way on a narrow terminal."""
    if not sys.stdout.isatty():
        write_csv(sys.stdout, columns, rows)
        return
    shown = list(islice(rows, _ROWS_ON_A_TERMINAL + 1))
    cells = [["" if value is None else printable(str(value)) for value in row] for row in shown[:_ROWS_ON_A_TERMINAL]]
    console, widths = Console(), [max(map(len, column)) + 2 for column in zip(columns, *cells, strict=True)]
    kept = max(
        (n for n in range(len(columns) - spare, len(columns) + 1) if sum(widths[:n]) <= console.width), default=0
    )
    kept = kept or len(columns) - spare
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for position, column in enumerate(columns[:kept]):
        is_number = all(isinstance(row[position], int | float | Decimal | None) for row in shown)
        table.add_column(Text(printable(column)), justify="right" if is_number else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row[:kept]))
    console.print(table)
    if kept < len(columns):
        say(f"A wider terminal, or a pipe, also gets: {', '.join(columns[kept:])}.")
    if len(shown) > _ROWS_ON_A_TERMINAL:
        say(f"These are the first {_ROWS_ON_A_TERMINAL:,} rows. Pipe or redirect the output to get them all.")
