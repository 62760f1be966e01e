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

author_ties as (
    select * from {{ ref('wave_ties') }}
    where rule = 'author'
),

pairs as (
    {{ tie_weights('author_ties', network + ['wave'], is_directed=false) }}
),

roster as (
    select
        repository_key,
        unit,
        wave,
        person_key as node_key
    from {{ ref('wave_actors') }}
    where is_on_roster
),

actors as (
    {{ presence_of('roster', network) }}
),

turnover as (
    {{ turnover_of('waves', 'pairs', 'actors', network) }}
),

acts as (
    select
        interactions.*,
        units.unit,
        {{ wave_number('units.months', 'interactions.occurred_at') }} as wave
    from {{ ref('interactions') }} as interactions
    cross join {{ each_wave_unit() }} as units
),

outcomes as (
    {{ acts_by_outcome('acts', network) }}
),

measured as (
    select
        turnover.*,
        waves.repository,
        waves.wave_start,
        waves.coverage,
        waves.is_gap or coalesce(outcomes.lacks_authors, false) as is_gap,
        coalesce(outcomes.acts_unknown_author, 0) as acts_unknown_author,
        -- An event may lie outside the hour that its file is named for, and still makes a tie.
        waves.is_loaded or turnover.ties > 0 as is_known
    from waves
    inner join turnover
        on waves.repository_key = turnover.repository_key and waves.unit = turnover.unit and waves.wave = turnover.wave
    left join outcomes
        on waves.repository_key = outcomes.repository_key and waves.unit = outcomes.unit and waves.wave = outcomes.wave
),

compared as (
    select
        *,
        is_known and lag(is_known) over (partition by repository_key, unit order by wave) as is_step_known
    from measured
)

select
    repository_key,
    repository,
    unit,
    wave_start,
    wave,
    'author' as rule,
    coverage,
    is_gap,
    {% for name in ['acts_unknown_author', 'people', 'present', 'ties'] %}
        case when is_known then {{ name }} end as {{ name }},
    {% endfor %}
    case when is_step_known then created end as created,
    case when is_step_known then dropped end as dropped,
    case when is_step_known then jaccard end as jaccard,
    case when is_step_known then jaccard_present end as jaccard_present
from compared
