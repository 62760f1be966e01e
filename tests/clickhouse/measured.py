"""Real events as ClickHouse's table. Only tests marked `real_data`, and benchmarks, may use it."""

import gzip
import json

from tests.clickhouse.rows import row_of
from tests.support import real_data


def hours_of_2016(clickhouse):
    file = real_data() / "clickhouse" / "github_events.tsv.gz"
    return clickhouse.table_of(f"select * from file('{file}', TSVWithNamesAndTypes)")


def rows_of(file):
    text = gzip.decompress(file.read_bytes()).decode()
    events = json.loads(text) if text.lstrip().startswith("[") else map(json.loads, filter(None, text.split("\n")))
    return [row_of(event) for event in events]
