with files as (
    select * from {{ ref('int_coverage_files') }}
),

syncs as (
    select
        repositories.coverage_key,
        spans.first_hour,
        spans.last_hour
    from {{ ref('int_synced_spans') }} as spans
    inner join {{ ref('repositories') }} as repositories on spans.repository_key = repositories.repository_key
),

-- Where files overlap, the best word on an hour stands.
hours as (
    select
        files.coverage_key,
        hour_number,
        min(case files.state when 'usable' then 1 when 'assumed' then 2 else 3 end) as grade
    from files
    cross join {{ integers('files.first_hour', 'files.last_hour', 'hour_number') }}
    group by files.coverage_key, hour_number
),

-- A synced hour is whole, whatever its file is like. Syncs span years, so they are counted by the day.
parts as (
    select
        hours.coverage_key,
        hours.hour_number as first_hour,
        hours.hour_number as last_hour,
        case when hours.hour_number between syncs.first_hour and syncs.last_hour then 0 else hours.grade end as grade,
        hours.grade < 3 as is_archived,
        0 as synced_hours
    from hours
    left join syncs on hours.coverage_key = syncs.coverage_key
    union all
    select
        syncs.coverage_key,
        day_number * 24 as first_hour,
        least(day_number * 24 + 23, syncs.last_hour) as last_hour,
        0 as grade,
        false as is_archived,
        least(24, syncs.last_hour + 1 - day_number * 24) as synced_hours
    from syncs
    cross join {{ integers(
        'cast(syncs.first_hour / 24 as int64)', 'cast(floor(syncs.last_hour / 24) as int64)', 'day_number'
    ) }}
)

select
    coverage_key,
    cast({{ from_epoch_seconds('parts.first_hour * 3600') }} as date) as day,
    cast(countif(grade = 1) + sum(parts.synced_hours) as int64) as usable_hours,
    countif(grade = 2) as assumed_hours,
    countif(grade = 3) as thin_hours,
    min(mod(parts.first_hour, 24)) as first_hour,
    max(mod(parts.last_hour, 24)) as last_hour,
    cast(sum(parts.synced_hours) as int64) as synced_hours,
    countif(is_archived) as archived_hours
from parts
group by coverage_key, day
