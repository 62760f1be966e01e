{{ config(materialized='view') }}

{%- set network = ['repository_key', 'unit'] %}

with waves as (
    select
        repositories.repository_key,
        repositories.repository,
        covered.*
    from {{ ref('repositories') }} as repositories
    inner join {{ ref('wave_coverage') }} as covered on repositories.coverage_key = covered.coverage_key
),

acts as (
    {{ in_each_wave(ref('interactions')) }}
),

outcomes as (
    {{ acts_by_outcome('acts', network) }}
),

events as (
    {{ in_each_wave(ref('events')) }}
),

contributors as (
    {{ contributors_of('events', network) }}
),

waits as (
    {{ in_each_wave(ref('thread_waits'), 'counts_at') }}
),

work as (
    {{ work_of('waves', 'contributors', 'waits', network) }}
),

measured as (
    select
        turnover.*,
        waves.repository,
        waves.wave_start,
        waves.coverage,
        waves.has_past,
        waves.is_gap as lacks_hours,
        waves.is_gap or coalesce(
            outcomes.lacks_authors
            or outcomes.missing_layers like 'all %'
            or (turnover.rule = 'reply' and outcomes.lacks_conversations),
            false
        ) as is_gap,
        coalesce(outcomes.acts_unknown_author, 0) as acts_unknown_author,
        -- An event may lie outside the hour that its file is named for, and still makes a tie.
        waves.is_loaded or turnover.ties > 0 as is_known
    from waves
    inner join {{ ref('wave_turnover') }} as turnover on {{ same_keys('waves', 'turnover', network + ['wave']) }}
    left join outcomes on {{ same_keys('waves', 'outcomes', network + ['wave']) }}
),

compared as (
    select
        *,
        is_known and lag(is_known) over (partition by repository_key, unit, rule order by wave) as is_step_known,
        is_gap or lag(is_gap) over (partition by repository_key, unit, rule order by wave) as is_step_gap
    from measured
)

select
    compared.repository_key,
    compared.repository,
    compared.unit,
    compared.wave_start,
    compared.wave,
    compared.rule,
    compared.coverage,
    compared.is_gap,
    {% for condition, relation, names in [
        ('compared.is_known', 'compared', ['acts_unknown_author', 'people', 'present', 'ties']),
        ('compared.is_step_known', 'compared', ['created', 'dropped']),
        ('not compared.is_step_gap', 'compared', ['jaccard', 'jaccard_present', 'retention']),
        ('not compared.is_gap', 'compared', ['density', 'density_present']),
        ('not compared.lacks_hours', 'work', [
            'contributors', 'bus_factor', 'core_people', 'median_hours_to_first_response', 'median_hours_to_merge',
        ]),
    ] %}
        {% for name in names %}
            case when {{ condition }} then {{ relation }}.{{ name }} end as {{ name }},
        {% endfor %}
    {% endfor %}
    case when not compared.lacks_hours and compared.has_past then work.newcomers end as newcomers
from compared
inner join work on {{ same_keys('compared', 'work', network + ['wave']) }}
