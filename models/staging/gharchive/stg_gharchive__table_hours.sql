{{ config(materialized='view') }}

with extracted as (
    select * from {{ ref('archive_extract') }}
),

hours as (
    select
        hours.day,
        hours.hour_at,
        hours.events_read,
        hours.events_by_type,
        hours.repositories_seen,
        days.fingerprint,
        days.generation,
        {{ hour_number('hours.hour_at') }} - {{ hour_number('cast(hours.day as timestamp)') }} as utc_hour,
        {{ hour_number('hours.hour_at') }}
        - {{ hour_number(from_time_zone('cast(hours.day as timestamp)', 'America/Los_Angeles')) }} as pacific_hour
    from extracted as hours
    inner join extracted as days on hours.day = days.day
    where hours.row_kind = 'hour' and days.row_kind = 'day'
),

-- Most tables before 2015 hold a Pacific day, but not all: their events tell which.
zoned as (
    select
        *,
        sum(case when utc_hour >= 24 then events_read else 0 end) over (partition by day) as late_events,
        sum(case when utc_hour < 7 then events_read else 0 end) over (partition by day) as early_events
    from hours
)

-- Only the hours of the table's own day count. A stray event from another day does not make its hour loaded.
select
    day,
    hour_at,
    -1 * ({{ hour_number('hour_at') }} * 100 + utc_hour) as file_key,
    'githubarchive.day.' || replace(cast(day as string), '-', '') || '#' || cast(utc_hour as string) as file_name,
    fingerprint,
    generation,
    day >= date '{{ archive_ids_since() }}' as has_ids,
    coalesce(
        '(' || cast(generation as string)
        || case when day >= date '{{ archive_ids_since() }}' then ' by id)' else ' by name)' end,
        'all'
    ) as scope_key,
    events_read,
    events_by_type,
    repositories_seen
from zoned
where
    case when extract(year from day) < 2015 and late_events > early_events then pacific_hour else utc_hour end
    between 0 and 23
