{{ config(materialized='view') }}

{%- set network = ['repository_key', 'unit'] %}

with waves as (
    select
        repositories.repository_key,
        repositories.repository,
        tie_rules.rule,
        tie_rules.origin,
        covered.*
    from {{ ref('repositories') }} as repositories
    cross join {{ ref('tie_rules') }} as tie_rules
    inner join {{ ref('wave_coverage') }} as covered on covered.coverage_key = {{ coverage_key_of_rule() }}
),

acts as (
    {{ in_each_wave(ref('interactions')) }}
),

outcomes as (
    {{ acts_by_outcome('acts', network) }}
)

select
    waves.repository_key,
    waves.repository,
    waves.unit,
    waves.wave_start,
    waves.wave,
    waves.rule,
    waves.coverage,
    waves.is_loaded,
    waves.is_gap or waves.origin = 'events' and coalesce(
        outcomes.lacks_authors
        or outcomes.missing_layers like 'all %'
        or (waves.rule = 'reply' and outcomes.lacks_conversations),
        false
    ) as is_gap,
    case when waves.origin = 'events' then coalesce(outcomes.acts_unknown_author, 0) end as acts_unknown_author
from waves
left join outcomes on {{ same_keys('waves', 'outcomes', network + ['wave']) }}
