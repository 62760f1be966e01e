with contributions as (
    select
        *,
        {{ wave_number(unit, 'occurred_at') }} as wave
    from events
    where repository_key = {{ key }}
),

contributors as (
    {{ contributors_of('contributions', ['repository_key']) }}
)

select
    wave,
    node_key,
    is_core,
    is_first
from contributors
order by wave, node_key
