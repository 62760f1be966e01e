"""Listings as a notebook takes them: in HTML, and as the tables of pandas and Arrow."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from html import escape
from importlib import import_module
from itertools import islice
from typing import Any

from ghnet.errors import GhnetError
from ghnet.study.stored_rows import StoredRows

_ROWS_SHOWN = 20
_ARROW = {int: "int64", float: "double", bool: "bool", str: "string", date: "date32", datetime: "timestamp[us]"}
_PANDAS = {int: "int64", float: "float64", bool: "bool", str: "str", date: "datetime64[us]", datetime: "datetime64[us]"}
# pandas would turn whole numbers with gaps into floats, which spoils large ids.
_PANDAS_WITH_GAPS = _PANDAS | {int: "Int64", bool: "boolean"}


def html_of(
    title: str, columns: Sequence[str], rows: Iterable[Sequence[object]], count: int, notes: Iterable[str]
) -> str:
    head = "".join(f"<th>{escape(column)}</th>" for column in columns)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in islice(rows, _ROWS_SHOWN))
    caption = f"{title}; the first {_ROWS_SHOWN} are shown" if count > _ROWS_SHOWN else title
    said = "".join(f"<pre>{escape(text)}</pre>" for text in filter(None, ["\n".join(notes)]))
    # The two classes keep Jupyter from reading text between dollar signs as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(caption)}</p>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{said}</div>"
    )


def _cell(value: object) -> str:
    return f"<td>{escape('' if value is None else f'{value:.6g}' if isinstance(value, float) else str(value))}</td>"


def arrow_table(rows: StoredRows) -> Any:
    arrow, arrays = _optional("pyarrow", extra="arrow"), []
    for kind, values in _typed_columns(rows):
        try:
            arrays.append(arrow.array(values, _ARROW.get(kind)))
        except (arrow.ArrowException, OverflowError):
            # Such a column mixes numbers and text, as the values of `status` do.
            arrays.append(arrow.array([None if value is None else str(value) for value in values]))
    return arrow.Table.from_arrays(arrays, rows.columns)


def data_frame(rows: StoredRows) -> Any:
    pandas, columns = _optional("pandas", extra="pandas"), {}
    for at, (kind, values) in enumerate(_typed_columns(rows)):
        # A number may be too large for the type.
        with suppress(OverflowError, TypeError):
            columns[at] = pandas.Series(values, dtype=(_PANDAS_WITH_GAPS if None in values else _PANDAS).get(kind))
            continue
        columns[at] = pandas.Series(values, dtype=object)
    return pandas.DataFrame(columns).set_axis(rows.columns, axis="columns")


def _typed_columns(rows: StoredRows) -> Iterator[tuple[Any, Sequence[Any]]]:
    """Where no type was given, a column has that of its values, if they are of one."""
    for given, values in zip(rows.types, list(zip(*rows, strict=True)) or [()] * len(rows.columns), strict=True):
        found = set(map(type, values)) - {type(None)}
        if given is float and Decimal in found:
            yield float, [None if value is None else float(value) for value in values]
        else:
            yield given or (found.pop() if len(found) == 1 else None), values


def _optional(package: str, extra: str) -> Any:
    try:
        return import_module(package)
    except ImportError:
        raise GhnetError(f'This needs {package}. In the ghnet folder, run: pip install ".[{extra}]"') from None
