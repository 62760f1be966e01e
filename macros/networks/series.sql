{#
  A select: the monthly series of the rows of `repositories`, for every month that their period touches.
  `periods` has `coverage_key`, `first_hour` and `last_hour`.
#}
{% macro monthly_series(repositories, periods, with_bots) -%}
    {#- The API tells nothing of pushes, new collaborators or stars. #}
    {%- set archived_only = ['committers', 'collaborators_added', 'stargazers'] -%}
    with months as (
        {{ waves_of(periods, ['coverage_key'], 'month', whole_units=true) }}
    ),

    covered as (
        {{ coverage_of('months', 'month') }}
    ),

    grid as (
        select
            chosen.repository_key,
            chosen.repository,
            {{ wave_start('month', 'covered.wave') }} as month,
            covered.is_loaded,
            covered.is_loaded and covered.is_archived as is_archived,
            covered.coverage
        from {{ repositories }} as chosen
        inner join covered on chosen.coverage_key = covered.coverage_key
    )

    {#- Only months with activity are stored. Each month meets the latest of those up to it, which has the totals. #}
    select
        grid.repository_key,
        grid.repository,
        grid.month,
        {%- for name, table in [
            ('forks', 'forked'), ('forks_total', 'forked'), ('members', 'active'), ('members_total', 'active'),
            ('pull_requesters', 'active'), ('committers', 'active'), ('collaborators_added', 'active'),
            ('stargazers', 'active'),
        ] %}
        cast(case
            when not grid.{{ 'is_archived' if name in archived_only else 'is_loaded' }} then null
            when {{ table }}.month {{ '<=' if name.endswith('_total') else '=' }} grid.month then {{ table }}.{{ name }}
            else 0
        end as int64) as {{ name }},
        {%- endfor %}
        grid.coverage,
        case when grid.is_loaded then coalesce(forked.is_counter_seen, false) end as counter_seen
    from grid
    {%- for model, table in [(ref('fork_months'), 'forked'), (ref('active_months'), 'active')] %}
    left join {{ model }} as {{ table }}
        on
            grid.repository_key = {{ table }}.repository_key
            and {{ 'not ' if not with_bots }}{{ table }}.with_bots
            and grid.month >= {{ table }}.month
            and grid.month < coalesce({{ table }}.next_month, date '9999-12-31')
    {%- endfor %}
{%- endmacro %}
