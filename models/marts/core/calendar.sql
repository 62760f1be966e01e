with days as (
    select day from {{ ref('coverage') }}
    union distinct
    select cast(occurred_at as date) as day from {{ ref('stg_gharchive__events') }}
    union distinct
    select cast(occurred_at as date) as day from {{ ref('stg_github__events') }}
)

select
    day,
    {{ start_of('week', 'day') }} as week_start,
    {{ start_of('month', 'day') }} as month_start,
    {{ start_of('quarter', 'day') }} as quarter_start,
    cast(
        cast(extract(year from day) as string) || case when extract(month from day) < 7 then '-01-01' else '-07-01' end
        as date
    ) as half_year_start,
    {{ start_of('year', 'day') }} as year_start
from days
