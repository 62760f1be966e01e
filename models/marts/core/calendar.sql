with days as (
    select day from {{ ref('coverage') }}
    union distinct
    select cast(occurred_at as date) as day from {{ ref('stg_gharchive__events') }}
    union distinct
    select cast(occurred_at as date) as day from {{ ref('int_clickhouse_events') }}
    union distinct
    select cast(occurred_at as date) as day from {{ ref('stg_github__events') }}
)

select
    day,
    {{ wave_start('week', wave_number('week', 'day')) }} as week_start,
    {{ wave_start('month', wave_number('month', 'day')) }} as month_start,
    {{ wave_start('quarter', wave_number('quarter', 'day')) }} as quarter_start,
    {{ wave_start('half-year', wave_number('half-year', 'day')) }} as half_year_start,
    {{ wave_start('year', wave_number('year', 'day')) }} as year_start
from days
