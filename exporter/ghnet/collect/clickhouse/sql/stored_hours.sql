select
    hours_key,
    hour_number
from landing_clickhouse_hours
