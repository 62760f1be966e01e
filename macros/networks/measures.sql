{#
  A select: each person's contributions in each wave in which they made any, and their standing there.
  `events` has the `keys`, `wave` and the columns of `events`, for all loaded history.
#}
{% macro contributors_of(events, keys) -%}
    {%- set network = keys | join(', ') -%}
    select
        {{ network }},
        wave,
        node_key,
        contributions,
        wave = min(wave) over (partition by {{ network }}, node_key) as is_first,
        2 * made_by_busier < made_by_all as is_in_bus_factor,
        5 * made_by_busier < 4 * made_by_all as is_core
    from (
        {#- Among equals, the lesser key counts as the busier. #}
        select
            *,
            sum(contributions) over (partition by {{ network }}, wave order by contributions desc, node_key asc)
            - contributions as made_by_busier,
            sum(contributions) over (partition by {{ network }}, wave) as made_by_all
        from (
            select {{ network }}, wave, actor_key as node_key, count(*) as contributions
            from {{ events }}
            where is_contribution and not is_bot and actor_key is not null
            group by {{ network }}, wave, actor_key
        ) as counted
    ) as ranked
{%- endmacro %}


{#
  A select: the measures that no rule of ties affects, for each row of `waves`. All three relations have the `keys`.
  `contributors` is as from `contributors_of`. `waits` has the columns of `thread_waits`, and the `wave` of `counts_at`.
#}
{% macro work_of(waves, contributors, waits, keys) -%}
    {%- set network = keys | join(', ') -%}
    select
        {%- for key in keys %}
        waves.{{ key }},
        {%- endfor %}
        waves.wave,
        coalesce(made.contributors, 0) as contributors,
        coalesce(made.newcomers, 0) as newcomers,
        coalesce(made.bus_factor, 0) as bus_factor,
        coalesce(made.core_people, 0) as core_people,
        medians.median_hours_to_first_response,
        medians.median_hours_to_merge
    from {{ waves }} as waves
    left join (
        select
            {{ network }},
            wave,
            count(*) as contributors,
            count(case when is_first then 1 end) as newcomers,
            count(case when is_in_bus_factor then 1 end) as bus_factor,
            count(case when is_core then 1 end) as core_people
        from {{ contributors }}
        group by {{ network }}, wave
    ) as made on {{ same_keys('waves', 'made', keys + ['wave']) }}
    left join (
        select
            {{ network }},
            wave,
            {%- for wait in ['first_response', 'merge'] %}
            avg(case when wait = '{{ wait }}' then seconds end) / 3600 as median_hours_to_{{ wait }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (
            {#- The middle row, or the two of them. #}
            select * from {{ waits }}
            qualify
                2 * row_number() over (partition by {{ network }}, wave, wait order by seconds)
                - count(*) over (partition by {{ network }}, wave, wait) between 0 and 2
        ) as middles
        group by {{ network }}, wave
    ) as medians on {{ same_keys('waves', 'medians', keys + ['wave']) }}
{%- endmacro %}


{#
  A select: the `file` ties between two people who are both linked to accounts, with the wave of their `thread` tie.
  `ties` has the `keys`, `rule`, `wave`, the two ends and `weight`. In cumulative waves a pair has one row.
#}
{% macro file_pairs_of(ties, keys, cumulative=false) -%}
    select
        {{ keys | join(', ') }},
        source_key,
        target_key,
        min(case when ties.rule = 'file' then ties.wave end) as wave,
        min(case when ties.rule = 'thread' then ties.wave end) as thread_wave,
        cast(sum(case when ties.rule = 'file' then weight end) as int64) as files
    from {{ ties }} as ties
    where ties.rule in ('file', 'thread') and source_key not like 'git:%' and target_key not like 'git:%'
    group by {{ keys | join(', ') }}, source_key, target_key{{ ', ties.wave' if not cumulative }}
    having countif(ties.rule = 'file') > 0
{%- endmacro %}


{# A select: the commits of each wave by outcome. `commits` has the `keys`, `wave` and the columns of `commits`. #}
{% macro commits_by_outcome(commits, keys) -%}
    select
        {{ keys | join(', ') }},
        wave,
        count(*) as commit_count,
        count(case when not is_bot then 1 end) as by_people,
        count(case when not is_bot then linked_by end) as linked_count,
        {%- for outcome in ['counted', 'bot', 'large', 'cut', 'merge', 'unknown_author'] %}
        count(case when outcome = '{{ outcome }}' then 1 end) as commits_{{ outcome }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ commits }}
    where outcome != 'undated'
    group by {{ keys | join(', ') }}, wave
{%- endmacro %}
