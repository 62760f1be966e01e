with files as (
    select * from {{ ref('int_coverage_files') }}
),

-- Where files overlap, the best word on an hour stands.
hours as (
    select
        files.coverage_key,
        hour_number,
        cast({{ from_epoch_seconds('hour_number * 3600') }} as date) as day,
        min(case files.state when 'usable' then 1 when 'assumed' then 2 else 3 end) as grade
    from files
    cross join {{ integers('files.first_hour', 'files.last_hour', 'hour_number') }}
    group by files.coverage_key, hour_number
)

select
    coverage_key,
    day,
    countif(grade = 1) as usable_hours,
    countif(grade = 2) as assumed_hours,
    countif(grade = 3) as thin_hours,
    min(mod(hour_number, 24)) as first_hour,
    max(mod(hour_number, 24)) as last_hour
from hours
group by coverage_key, day
