"""Reading a Parquet file of any columns as rows of text, with DuckDB."""

from collections.abc import Generator, Sequence
from pathlib import Path

import duckdb

from ghnet.errors import GhnetError
from ghnet.warehouse.spools import as_pattern

_FILE = "read_parquet($file, binary_as_string = true, hive_partitioning = false)"
_ROWS_AT_ONCE = 256
_MEMORY = "2GB"


def parquet_rows(path: Path) -> Generator[Sequence[str | None]]:
    """The titles, and then each row. A nested value is JSON, and a time with a zone is in UTC."""
    parameters = {"file": as_pattern(path.absolute())}
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False, "threads": 1}) as database:
            database.execute(
                f"set TimeZone = 'UTC'; set enable_progress_bar = false; set memory_limit = '{_MEMORY}';"
                "set temp_directory = ''; set enable_external_file_cache = false"
            )
            columns = database.execute(f"describe select * from {_FILE}", parameters).fetchall()
            yield [name for name, *_ in columns]
            texts = [
                f"#{place}" if kind == "VARCHAR" else f"to_json(#{place}) ->> '$'"
                for place, (_, kind, *_) in enumerate(columns, 1)
            ]
            database.execute(f"select {', '.join(texts)} from {_FILE}", parameters)
            while rows := database.fetchmany(_ROWS_AT_ONCE):
                yield from rows
    except duckdb.OutOfMemoryException:
        raise GhnetError(f"its Parquet needs over {_MEMORY} of memory. Write it with smaller row groups") from None
    except (duckdb.Error, UnicodeDecodeError) as error:
        cause = str(error).partition("\n")[0].replace(str(path.absolute()), path.name)[:200]
        raise GhnetError(f"its Parquet is truncated or corrupt ({cause})") from None
