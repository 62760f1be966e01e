"""CSV text."""

import csv
import io
from collections.abc import Iterable, Sequence


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()


def as_text(value: object) -> object:
    """Keep a spreadsheet from running text as a formula. No real login or repository name is changed."""
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        # Old logins may begin with a hyphen; without brackets or operators they cannot call anything.
        is_login = value[0] == "-" and all(letter.isalnum() or letter in "-_./" for letter in value)
        return value if is_login else f"'{value}"
    return value
