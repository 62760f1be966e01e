{{ config(materialized='view') }}

{%- set layer = ['repository_key', 'unit', 'months', 'rule'] %}

with acts as (
    {{ in_each_wave(ref('tie_acts')) }}
),

{% for shape in ['directed', 'shared'] %}
    {{ shape }}_acts as (
        select acts.*
        from acts
        inner join {{ ref('tie_rules') }} as tie_rules on acts.rule = tie_rules.rule
        where not acts.is_bot and tie_rules.shape = '{{ shape }}'
    ),
{% endfor %}

participants as (
    {{ memberships_of('shared_acts', layer, 'artifact_key', ['source_key', 'target_key']) }}
),

shared_artifacts as (
    {{ pairs_sharing('participants', layer) }}
),

ties as (
    {{ tie_weights('directed_acts', layer + ['wave'], is_directed=true) }}
    union all
    {{ tie_weights('shared_artifacts', layer + ['wave'], is_directed=true) }}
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
