with receipts as (
    select * from {{ source('gharchive', 'receipts') }}
),

table_hours as (
    select * from {{ ref('stg_gharchive__table_hours') }}
),

files as (
    select
        file_key,
        file_name,
        fingerprint,
        scope_key,
        -- Most files before 2015 are named in Pacific time, but not all: their events tell which.
        case
            when
                extract(year from named_hour) < 2015
                and {{ hour_number('last_event_at') }} - {{ hour_number('named_hour') }} >= 4
                then {{ from_time_zone('named_hour', 'America/Los_Angeles') }}
            else named_hour
        end as hour_at,
        first_event_at,
        last_event_at,
        events_read,
        events_by_type,
        repositories_seen,
        records_lost
    from receipts
    union all
    select
        file_key,
        file_name,
        fingerprint,
        scope_key,
        hour_at,
        hour_at as first_event_at,
        hour_at as last_event_at,
        events_read,
        events_by_type,
        repositories_seen,
        0 as records_lost
    from table_hours
)

select
    *,
    {{ count_thread_events('events_by_type') }} as thread_events
from files
