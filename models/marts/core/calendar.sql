with days as (
    select day from {{ ref('coverage') }}
    union distinct
    select cast(occurred_at as date) as day from {{ ref('stg_gharchive__events') }}
    union distinct
    select cast(occurred_at as date) as day from {{ ref('stg_github__events') }}
)

select
    day,
    {{ wave_start('week', wave_number('week', 'day')) }} as week_start,
    {% for unit in wave_units() %}
        {{ wave_start(unit, wave_number(unit, 'day')) }} as {{ unit | replace('-', '_') }}_start{{ ',' if not loop.last }}
    {% endfor %}
from days
