with hours as (
    select
        files.file_key,
        files.scope_key,
        files.hour_at,
        coalesce(observed.events_read, files.events_read) as events_read,
        coalesce(observed.thread_events, files.thread_events) as thread_events,
        files.repositories_seen,
        'named' as origin,
        coalesce(observed.has_arrived, true) as has_arrived
    from {{ ref('stg_gharchive__files') }} as files
    left join {{ ref('int_observed_hours') }} as observed on files.file_key = observed.file_key
    where files.hour_at is not null
    union all
    select
        file_key,
        scope_key,
        {{ from_epoch_seconds('hour_number * 3600') }} as hour_at,
        events_read,
        thread_events,
        repositories_seen,
        'unnamed' as origin,
        true as has_arrived
    from {{ ref('int_whole_archive_hours') }}
    union all
    -- Counting the table's repositories would cost too much. A real hour has about one for every two events.
    select
        hours_key as file_key,
        {{ clickhouse_scope('hours_key') }} as scope_key,
        {{ from_epoch_seconds('hour_number * 3600') }} as hour_at,
        events_read,
        thread_events,
        cast(floor(events_read / 2) as int64) as repositories_seen,
        'clickhouse' as origin,
        true as has_arrived
    from {{ source('clickhouse', 'hours') }}
    where hours_key in (select reads.hours_key from {{ ref('stg_clickhouse__reads') }} as reads)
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
            partition by
                hours.origin = 'clickhouse', extract(year from hours.hour_at), extract(month from hours.hour_at)
        ) as usual_thread_events
    from hours
    left join limits on extract(year from hours.hour_at) between limits.first_year and limits.last_year
),

judged as (
    select
        file_key,
        scope_key,
        {{ hour_number('hour_at') }} as hour_number,
        case
            -- The share of thread events is judged only in an hour of 50 events or more.
            when events_read >= 50 and thread_events * 100 < events_read * min_thread_percent then 'thin'
            -- Only an hour of all GitHub must have a least number. A file of a few repositories is small anyway.
            when repositories_seen >= 500 and thread_events < min_thread_events then 'thin'
            -- An hour with far fewer than the month's others means that GH Archive's crawler stopped early.
            when usual_thread_events >= 200 and thread_events * 20 < usual_thread_events then 'thin'
            when origin = 'unnamed' then 'assumed'
            when has_arrived then 'usable'
        end as state
    from compared
)

-- An hour is not loaded while many of its events are in later files that are not.
select * from judged
where state is not null
