"""Showing what a Study tells: tables on standard output, and everything else on standard error."""

import re
import shlex
import sys
import time
from bisect import bisect_right
from collections.abc import Iterable, Sequence, Sized
from contextlib import suppress
from decimal import Decimal
from itertools import accumulate, islice

import typer
from rich import box
from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

import ghnet
from ghnet.publish.tables import write_csv

_ROWS_ON_A_TERMINAL = 1000
_LOG_EVERY_SECONDS = 60
# A message suggests a command in backticks, or after a colon.
_SUGGESTION = re.compile(
    r"(?<=`)ghnet (?!-w |--target )|(?<=: )ghnet (?=(?:sql|sync|history|series|measures|mentions|libraries) )"
)


def _printable(text: str) -> str:
    """Text from events must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


class Terminal:
    def __init__(self, global_options: Sequence[str] = ()) -> None:
        self._global_options = global_options
        self._stderr = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._spinner = Spinner("dots", style="status.spinner")
        self._line: Live | None = None
        self._logged_at: float | None = None

    def say(self, message: str) -> None:
        """A command that the message suggests gets the global options, so that it can be pasted as it stands."""
        start = shlex.join(["ghnet", *self._global_options])
        self._stderr.print(_printable(_SUGGESTION.sub(lambda _: f"{start} ", message)), soft_wrap=True)

    def confirm(self, question: str) -> bool:
        """A script, which has no terminal, is not held up."""
        if not (sys.stdin and sys.stdin.isatty() and self._stderr.is_terminal):
            return True
        self.clear_progress()
        with suppress(typer.Abort):
            return typer.confirm(question, err=True)
        return False

    def tell(self, notice: "ghnet.Notice") -> None:
        if notice.kind in ("info", "warning"):
            self.say(str(notice))
        elif notice.kind == "done":
            self.clear_progress()
        elif self._stderr.is_terminal:
            self._draw_progress(Text(_printable(notice.text)), notice.share)
        elif notice.kind == "step":
            self.say(f"{notice.text}.")
        elif self._logged_at is None:
            self._logged_at = time.monotonic()
        elif time.monotonic() > self._logged_at + _LOG_EVERY_SECONDS:
            self._logged_at = time.monotonic()
            self.say(notice.text)

    def _draw_progress(self, text: Text, share: float | None) -> None:
        if not self._line:
            self._line = Live(console=self._stderr, transient=True, refresh_per_second=10, redirect_stdout=False)
            self._line.start()
        row = Table.grid(padding=(0, 1))
        row.add_row(self._spinner if share is None else ProgressBar(1, share, width=20), text)
        self._line.update(row)

    def clear_progress(self) -> None:
        if self._line:
            self._line.stop()
        self._line = self._logged_at = None

    def listing(self, columns: Sequence[str], rows: Iterable[Sequence[object]], spare: int = 0) -> None:
        """A table on a terminal, CSV when piped. The last `spare` columns give way on a narrow terminal."""
        if (shown := self._first_rows(columns, rows)) is None:
            return
        fitting = _fitting(columns, shown, range(len(columns)))
        kept = max(fitting, len(columns) - spare)
        _print_table(columns, shown, range(kept))
        if kept < len(columns):
            self.say(f"A wider terminal, or a pipe, also gets: {', '.join(columns[kept:])}.")
        self._say_if_cut(shown)

    def wide_listing(
        self, columns: Sequence[str], rows: Iterable[Sequence[object]], keys: Sequence[str], main: Sequence[str] | None
    ) -> None:
        """As `listing`, for many columns of numbers. A terminal gets them rounded, in as many tables as it takes.

        Each table begins with those of the `keys` that tell rows apart. With `main`, only those columns follow.
        """
        if (exact := self._first_rows(columns, rows)) is None:
            return
        shown = [[float(f"{value:.3g}") if isinstance(value, float) else value for value in row] for row in exact]
        repeated = [at for at in map(columns.index, keys) if len({row[at] for row in shown}) > 1]
        rest = [at for at in range(len(columns)) if at not in repeated]
        if main:
            repeated = sorted({*repeated, columns.index("start")})
            rest = [at for at in map(columns.index, main) if any(row[at] != "" for row in shown)]
        while rest:
            count = max(_fitting(columns, shown, repeated + rest) - len(repeated), 1)
            _print_table(columns, shown, repeated + rest[:count])
            if rest := rest[count:]:
                Console().print()
        if main:
            self.say(f"These are the main columns. --full, or a pipe, gives all {len(columns)}.")
        self._say_if_cut(shown)

    def _first_rows(self, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> list[Sequence[object]] | None:
        """One more than a terminal shows. None if the output is piped, and has been given them all."""
        self.clear_progress()
        if sys.stdout.isatty():
            return list(islice(rows, _ROWS_ON_A_TERMINAL + 1))
        write_csv(sys.stdout, columns, rows)
        return None

    def _say_if_cut(self, rows: Sized) -> None:
        if len(rows) > _ROWS_ON_A_TERMINAL:
            self.say(f"These are the first {_ROWS_ON_A_TERMINAL:,} rows. Pipe or redirect the output to get them all.")


def _cell(value: object) -> str:
    return "" if value is None else _printable(str(value))


def _fitting(columns: Sequence[str], rows: Sequence[Sequence[object]], positions: Iterable[int]) -> int:
    """How many of those columns fit side by side."""
    widths = (2 + max(map(len, [columns[at], *(_cell(row[at]) for row in rows)])) for at in positions)
    return bisect_right(list(accumulate(widths)), Console().width)


def _print_table(columns: Sequence[str], rows: Sequence[Sequence[object]], positions: Sequence[int]) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for at in positions:
        is_number = all(isinstance(row[at], int | float | Decimal | None) for row in rows)
        table.add_column(Text(_printable(columns[at])), justify="right" if is_number else "left", overflow="fold")
    for row in rows[:_ROWS_ON_A_TERMINAL]:
        table.add_row(*(Text(_cell(row[at])) for at in positions))
    Console().print(table)
