"""Many different hours, made from a few real ones, as files that hold only what ghnet lands."""

from datetime import timedelta
from pathlib import Path

import duckdb

from benchmarks.measure import GHNET, measure

# People come back in later copies. Repositories, threads and events do not.
_SETS_OF_PEOPLE = 25
_COPY = r"""
copy (
    select regexp_replace(regexp_replace(to_json({
        'id': $copy || '0' || id,
        'type': type,
        'actor': actor,
        'repo': {'number': repo.id * 1000 + $copy, 'name': repo.name || '-' || $copy},
        'payload': payload::json,
        'created_at': strftime(created_at + to_days($copy), '%Y-%m-%dT%H:%M:%SZ')
    })::string, '"id":(\d+),"login":"', '"id":\1' || $people || ',"login":"p' || $people || '-', 'g'),
    '"repo":{"number"', '"repo":{"id"')
    from landing_events
    where file_key = $file
) to $path (format csv, header false, quote '', escape '', delimiter '\t')
"""


def write_copies(hours: Path, folder: Path, least_events: int) -> list[Path]:
    """Each copy is a day later than the one before. Returns the files in order of time."""
    folder.mkdir(parents=True)
    measure([GHNET, "-w", folder / "real", "load", hours])
    with duckdb.connect(folder / "real" / "ghnet.duckdb", read_only=True) as database:
        real = database.sql("select file_key, named_hour, events_kept from landing_receipts order by 2").fetchall()
        files = []
        for copy in range(-(-least_events // sum(events for *_, events in real))):
            for file, hour, _ in real:
                files.append(path := folder / f"{hour + timedelta(days=copy):%Y-%m-%d}-{hour.hour}.json")
                people = f"{copy % _SETS_OF_PEOPLE:02}"
                database.execute(_COPY, {"copy": copy, "people": people, "file": file, "path": str(path)})
    return files
