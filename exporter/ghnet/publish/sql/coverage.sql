select
    coverage_key,
    day,
    usable_hours,
    assumed_hours,
    thin_hours,
    first_hour,
    last_hour,
    synced_hours
from coverage
where coverage_key in {{ values_of(coverage_keys) }}
order by day
