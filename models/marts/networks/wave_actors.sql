{{ config(materialized='view') }}

{%- set network = ['repository_key', 'unit'] %}

-- A person gives a sign of life by having a tie, at either end, or by contributing.
with signs as (
    {% for own, other in [('source_key', 'target_key'), ('target_key', 'source_key')] %}
        select
            repository_key,
            unit,
            wave,
            {{ own }} as node_key,
            {{ other }} as neighbour_key,
            0 as contributions
        from {{ ref('wave_ties') }}
        where rule = 'author'
        union all
    {% endfor %}
    select
        events.repository_key,
        units.unit,
        {{ wave_number('units.months', 'events.occurred_at') }} as wave,
        events.actor_key as node_key,
        cast(null as string) as neighbour_key,
        1 as contributions
    from {{ ref('events') }} as events
    cross join {{ each_wave_unit() }} as units
    where events.is_contribution and not events.is_bot and events.actor_key is not null
),

active as (
    select
        repository_key,
        unit,
        wave,
        node_key,
        cast(sum(contributions) as int64) as contributions,
        count(distinct neighbour_key) as degree
    from signs
    group by repository_key, unit, wave, node_key
),

-- The core are the fewest people who made 80% of a wave's contributions. Equal counts go by key.
ranked as (
    select
        *,
        5 * (
            sum(contributions) over (partition by repository_key, unit, wave order by contributions desc, node_key asc)
            - contributions
        ) < 4 * sum(contributions) over (partition by repository_key, unit, wave) as is_core,
        min(case when contributions > 0 then wave end) over (partition by repository_key, unit, node_key)
            as first_contributed_wave,
        max(degree) over (partition by repository_key, unit, node_key) > 0 as is_on_roster
    from active
),

presence as (
    {{ presence_of('ranked', network + ['is_on_roster']) }}
),

first_usable as (
    select
        coverage_key,
        unit,
        min(wave) as wave
    from {{ ref('wave_coverage') }}
    where usable_hours + assumed_hours > 0
    group by coverage_key, unit
),

present as (
    select
        presence.*,
        wave
    from presence
    cross join {{ integers('presence.first_wave', 'presence.last_wave', 'wave') }}
)

select
    present.repository_key,
    repositories.repository,
    present.unit,
    {{ wave_start('units.months', 'present.wave') }} as wave_start,
    present.wave,
    present.node_key as person_key,
    people.login,
    present.is_on_roster,
    coalesce(ranked.contributions, 0) as contributions,
    coalesce(ranked.degree, 0) as degree,
    case
        when first_usable.wave < present.wave then coalesce(ranked.first_contributed_wave = present.wave, false)
    end as is_newcomer,
    coalesce(ranked.is_core, false) as is_core
from present
inner join {{ each_wave_unit() }} as units on present.unit = units.unit
inner join {{ ref('repositories') }} as repositories on present.repository_key = repositories.repository_key
left join {{ ref('people') }} as people on present.node_key = people.person_key
left join first_usable on repositories.coverage_key = first_usable.coverage_key and present.unit = first_usable.unit
left join ranked
    on
        present.repository_key = ranked.repository_key
        and present.unit = ranked.unit
        and present.wave = ranked.wave
        and present.node_key = ranked.node_key
