with days as (
    select
        *,
        extract(year from day) * 12 + extract(month from day) - 1 as month_number
    from {{ ref('coverage') }}
),

loaded as (
    select
        coverage_key,
        month_number,
        sum(usable_hours) as usable_hours,
        sum(assumed_hours) as assumed_hours,
        2 * sum(archived_hours) >= sum(synced_hours) as is_archived
    from days
    group by coverage_key, month_number
),

spans as (
    select
        coverage_key,
        min(month_number) as first_month,
        max(month_number) as last_month
    from loaded
    group by coverage_key
),

months as (
    select
        spans.coverage_key,
        month_number,
        {{ month_start('month_number') }} as month,
        {{ hour_number('cast(' ~ month_start('month_number + 1') ~ ' as timestamp)') }}
        - {{ hour_number('cast(' ~ month_start('month_number') ~ ' as timestamp)') }} as hours
    from spans
    cross join {{ integers('spans.first_month', 'spans.last_month', 'month_number') }}
)

select
    months.coverage_key,
    months.month,
    loaded.month_number is not null as is_loaded,
    coalesce(loaded.is_archived, false) as is_archived,
    case
        when coalesce(loaded.assumed_hours, 0) = 0 then coalesce(loaded.usable_hours, 0) / months.hours
    end as coverage
from months
left join loaded on months.coverage_key = loaded.coverage_key and months.month_number = loaded.month_number
