"""Writing rows as Parquet, which DuckDB can do whichever warehouse they came from."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import duckdb
import msgspec

from ghnet.errors import GhnetError
from ghnet.warehouse.base import Row
from ghnet.warehouse.spools import READ_SPOOLS, as_pattern


def write_parquet(path: Path, types: Mapping[str, str], rows: Iterable[Row]) -> None:
    """Leaves a spool beside the file. Times are marked as UTC."""
    spool = path.with_suffix(".jsonl")
    with spool.open("wb") as file:
        file.writelines(msgspec.json.encode(dict(zip(types, row, strict=True))) + b"\n" for row in rows)
    columns = {name: "timestamptz" if kind == "timestamp" else kind for name, kind in types.items()}
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
            database.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
            parameters = {"files": [as_pattern(spool)], "columns": columns, "path": str(path.resolve())}
            database.execute(f"copy (select * from {READ_SPOOLS}) to $path (format parquet)", parameters)
    except duckdb.IOException as error:
        raise GhnetError(str(error)) from error
