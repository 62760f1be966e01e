with files as (
    select * from {{ ref('stg_gharchive__files') }}
),

limits as (
    select * from {{ ref('thin_hour_limits') }}
),

compared as (
    select
        files.*,
        limits.min_thread_percent,
        limits.min_thread_events,
        avg(files.thread_events) over (
            partition by extract(year from files.hour_at), extract(month from files.hour_at)
        ) as usual_thread_events
    from files
    left join limits on extract(year from files.hour_at) between limits.first_year and limits.last_year
)

select
    file_key,
    file_name,
    fingerprint,
    scope_key,
    events_read,
    records_lost,
    {{ hour_number('coalesce(hour_at, first_event_at)') }} as first_hour,
    {{ hour_number('coalesce(hour_at, last_event_at)') }} as last_hour,
    case
        when hour_at is null then 'assumed'
        -- Under 50 events a share says nothing.
        when events_read >= 50 and thread_events * 100 < events_read * min_thread_percent then 'thin'
        -- An extract of a few repositories is small by design; an hour of all GitHub is not.
        when repositories_seen >= 500 and thread_events < min_thread_events then 'thin'
        -- The crawler stopped early: a handful of events among whole hours.
        when usual_thread_events >= 200 and thread_events * 20 < usual_thread_events then 'thin'
        else 'usable'
    end as state
from compared
