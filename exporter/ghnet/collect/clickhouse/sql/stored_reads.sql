select
    read_key,
    repository,
    name,
    hours_key
from landing_clickhouse_reads
