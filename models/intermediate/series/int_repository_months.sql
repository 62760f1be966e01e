{#- A view: most repositories are quiet in most months, so only the active ones are stored. -#}
{{ config(materialized='view') }}

{#- The API tells nothing of pushes, new collaborators or stars. -#}
{%- set archived_only = ['committers', 'collaborators_added', 'stargazers'] %}

with grid as (
    select
        repositories.repository_key,
        repositories.repository,
        variants.with_bots,
        months.month,
        months.is_loaded,
        months.is_archived,
        months.coverage
    from {{ ref('repositories') }} as repositories
    inner join {{ ref('int_coverage_months') }} as months on repositories.coverage_key = months.coverage_key
    cross join {{ booleans('with_bots') }} as variants
)

-- Each month meets the latest active month up to it, which carries the totals.
select
    grid.repository_key,
    grid.repository,
    grid.with_bots,
    grid.month,
    {% for name, table in [
        ('forks', 'fork_months'), ('forks_total', 'fork_months'), ('members', 'active'), ('members_total', 'active'),
        ('pull_requesters', 'active'), ('committers', 'active'), ('collaborators_added', 'active'),
        ('stargazers', 'active'),
    ] %}
        cast(case
            when not grid.{{ 'is_archived' if name in archived_only else 'is_loaded' }} then null
            when {{ table }}.month {{ '<=' if name.endswith('_total') else '=' }} grid.month then {{ table }}.{{ name }}
            else 0
        end as int64) as {{ name }},
    {% endfor %}
    grid.coverage,
    case when grid.is_loaded then coalesce(fork_months.is_counter_seen, false) end as counter_seen
from grid
{% for model, table in [('int_fork_months', 'fork_months'), ('int_active_months', 'active')] %}
    left join {{ ref(model) }} as {{ table }}
        on
            grid.repository_key = {{ table }}.repository_key
            and grid.with_bots = {{ table }}.with_bots
            and grid.month >= {{ table }}.month
            and grid.month < coalesce({{ table }}.next_month, date '9999-12-31')
{% endfor %}
