{{ config(materialized='view') }}

{%- set network = ['repository_key', 'unit'] %}

with event_waves as (
    select
        repositories.repository_key,
        covered.*
    from {{ ref('repositories') }} as repositories
    inner join {{ ref('wave_coverage') }} as covered on repositories.coverage_key = covered.coverage_key
    where not covered.is_gap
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
    {{ work_of('event_waves', 'contributors', 'waits', network) }}
),

commits as (
    {{ in_each_wave(ref('commits'), 'authored_at') }}
),

committed as (
    {{ commits_by_outcome('commits', network) }}
),

coordinated as (
    select
        repository_key,
        unit,
        wave,
        count(case when shares_thread then 1 end) / nullif(count(shares_thread), 0) as congruence,
        nullif(count(shares_thread), 0) as congruence_pairs
    from {{ ref('wave_file_pairs') }}
    group by repository_key, unit, wave
),

measured as (
    select
        turnover.*,
        waves.repository,
        waves.wave_start,
        waves.coverage,
        waves.is_gap,
        waves.acts_unknown_author,
        -- An event may lie outside the hour that its file is named for, and still makes a tie.
        waves.is_loaded or turnover.ties > 0 as is_known
    from {{ ref('wave_gaps') }} as waves
    inner join {{ ref('wave_turnover') }} as turnover
        on {{ same_keys('waves', 'turnover', network + ['rule', 'wave']) }}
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
    {% for condition, names in [
        ('compared.is_known', ['acts_unknown_author', 'people', 'present', 'ties']),
        ('compared.is_step_known', ['created', 'dropped']),
        ('not compared.is_step_gap', ['jaccard', 'jaccard_present', 'retention']),
        ('not compared.is_gap', ['density', 'density_present']),
    ] %}
        {% for name in names %}
            case when {{ condition }} then compared.{{ name }} end as {{ name }},
        {% endfor %}
    {% endfor %}
    work.contributors,
    work.bus_factor,
    work.core_people,
    work.median_hours_to_first_response,
    work.median_hours_to_merge,
    case when event_waves.has_past then work.newcomers end as newcomers,
    coordinated.congruence,
    coordinated.congruence_pairs,
    committed.linked_count / nullif(committed.by_people, 0) as linked_share
from compared
{% for relation in ['event_waves', 'work', 'coordinated', 'committed'] %}
    left join {{ relation }} on {{ same_keys('compared', relation, network + ['wave']) }}
{% endfor %}
