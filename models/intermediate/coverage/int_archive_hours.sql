with hours as (
    select
        file_key,
        scope_key,
        hour_at,
        events_read,
        thread_events,
        repositories_seen,
        true as is_named
    from {{ ref('stg_gharchive__files') }}
    where hour_at is not null
    union all
    select
        file_key,
        scope_key,
        {{ from_epoch_seconds('hour_number * 3600') }} as hour_at,
        events_read,
        thread_events,
        repositories_seen,
        false as is_named
    from {{ ref('int_whole_archive_hours') }}
),

limits as (
    select * from {{ ref('thin_hour_limits') }}
),

compared as (
    select
        hours.*,
        limits.min_thread_percent,
        limits.min_thread_events,
        avg(hours.thread_events) over (
            partition by extract(year from hours.hour_at), extract(month from hours.hour_at)
        ) as usual_thread_events
    from hours
    left join limits on extract(year from hours.hour_at) between limits.first_year and limits.last_year
)

select
    file_key,
    scope_key,
    {{ hour_number('hour_at') }} as hour_number,
    case
        -- The share of thread events is judged only in an hour of 50 events or more.
        when events_read >= 50 and thread_events * 100 < events_read * min_thread_percent then 'thin'
        -- Only an hour of all GitHub must have a least number of them. A file of a few repositories is small anyway.
        when repositories_seen >= 500 and thread_events < min_thread_events then 'thin'
        -- An hour with far fewer than the month's others means that GH Archive's crawler stopped early.
        when usual_thread_events >= 200 and thread_events * 20 < usual_thread_events then 'thin'
        when is_named then 'usable'
        else 'assumed'
    end as state
from compared
