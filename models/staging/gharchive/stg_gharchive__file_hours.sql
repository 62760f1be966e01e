with counted as (
    select
        file_key,
        {{ hour_number('hour_at') }} as hour_number,
        events_read,
        {{ count_thread_events('events_by_type') }} as thread_events,
        repositories_seen
    from {{ source('gharchive', 'file_hours') }}
),

uncounted as (
    select
        *,
        {{ hour_number('first_event_at') }} as first_hour,
        {{ hour_number('last_event_at') }} - {{ hour_number('first_event_at') }} + 1 as hours
    from {{ ref('stg_gharchive__files') }}
    where hour_at is null and file_key not in (select counted.file_key from counted)
)

select * from counted
union all
-- A receipt from version 0.1.0 has only totals. Those of a dense file are spread evenly over its hours.
select
    uncounted.file_key,
    hour_number,
    cast(floor(uncounted.events_read / uncounted.hours) as int64) as events_read,
    cast(floor(uncounted.thread_events / uncounted.hours) as int64) as thread_events,
    uncounted.repositories_seen
from uncounted
cross join {{ integers('uncounted.first_hour', 'uncounted.first_hour + uncounted.hours - 1', 'hour_number') }}
where uncounted.events_read >= 500 * uncounted.hours
