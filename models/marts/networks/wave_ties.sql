{{ config(materialized='view') }}

with acts as (
    select
        tie_acts.*,
        units.*,
        {{ wave_number('units.months', 'tie_acts.occurred_at') }} as wave
    from {{ ref('tie_acts') }} as tie_acts
    cross join {{ each_wave_unit() }} as units
    where not tie_acts.is_bot
),

ties as (
    {{ tie_weights('acts', ['repository_key', 'unit', 'months', 'wave', 'rule'], is_directed=true) }}
)

select
    ties.repository_key,
    repositories.repository,
    ties.unit,
    {{ wave_start('ties.months', 'ties.wave') }} as wave_start,
    ties.wave,
    ties.rule,
    ties.source_key,
    sources.login as source_login,
    ties.target_key,
    targets.login as target_login,
    ties.weight
from ties
inner join {{ ref('repositories') }} as repositories on ties.repository_key = repositories.repository_key
left join {{ ref('people') }} as sources on ties.source_key = sources.person_key
left join {{ ref('people') }} as targets on ties.target_key = targets.person_key
