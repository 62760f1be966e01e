{#
  A select: the size of each row of `waves`, and how it differs from the wave before. All three relations have the `keys`.
  `pairs` has `wave`, `source_key` and `target_key`, once for each tie. `actors` is as from `presence_of`.
  `directions` is how many ties a pair of actors can have, in SQL that may name the keys.
#}
{% macro turnover_of(waves, pairs, actors, keys, cumulative=false, directions=1) -%}
    {%- set network = keys | join(', ') -%}
    {%- set counts = ['people', 'stayed', 'present', 'created', 'dropped', 'changed_among_present'] -%}
    with pair_waves as (
        select
            {{ network }},
            source_key,
            target_key,
            {%- if cumulative %}
            min(wave) as wave,
            true as is_created,
            false as is_dropped_next
        from {{ pairs }}
        group by {{ network }}, source_key, target_key
            {%- else %}
            {%- set pair = 'over (partition by ' ~ network ~ ', source_key, target_key order by wave)' %}
            wave,
            coalesce(lag(wave) {{ pair }} < wave - 1, true) as is_created,
            coalesce(lead(wave) {{ pair }} > wave + 1, true) as is_dropped_next
        from {{ pairs }}
            {%- endif %}
    ),

    {#- In a two-mode network the target is an artifact, and so not among the actors. #}
    placed_pairs as (
        select
            pair_waves.*,
            sources.node_key as source_actor,
            targets.node_key as target_actor,
            coalesce(sources.first_wave = pair_waves.wave, false) or coalesce(targets.first_wave = pair_waves.wave, false)
                as has_joiner,
            coalesce(sources.last_wave = pair_waves.wave, false) or coalesce(targets.last_wave = pair_waves.wave, false)
                as has_leaver
        from pair_waves
        {%- for end in ['source', 'target'] %}
        left join {{ actors }} as {{ end }}s
            on {{ same_keys('pair_waves', end ~ 's', keys) }} and pair_waves.{{ end }}_key = {{ end }}s.node_key
        {%- endfor %}
    ),

    tied_actors as (
        select
            {{ network }},
            node_key,
            min(wave) as wave,
            coalesce(lag(min(wave)) over (partition by {{ network }}, node_key order by min(wave)) = min(wave) - 1, false)
                as has_stayed
        from (
            select {{ network }}, wave, source_actor as node_key from placed_pairs
            union all
            select {{ network }}, wave, target_actor as node_key from placed_pairs
        ) as ends
        where node_key is not null
        group by {{ network }}, node_key{{ ', ends.wave' if not cumulative }}
    ),

    {#- Each row says what a wave adds to the counts or takes from them. #}
    {%- set steps = [
        (waves, 'wave', {}),
        (actors, 'first_wave', {'present': 1}),
        (actors, 'last_wave + 1', {'present': -1}),
        ('tied_actors', 'wave', {'people': 1, 'stayed': 'if(has_stayed, 1, 0)'}),
        ('tied_actors', 'wave + 1', {'people': 0 if cumulative else -1}),
        ('placed_pairs where is_created', 'wave', {'created': 1, 'changed_among_present': 'if(has_joiner, 0, 1)'}),
        ('placed_pairs where is_dropped_next', 'wave + 1', {'dropped': 1, 'changed_among_present': 'if(has_leaver, 0, 1)'}),
    ] %}
    steps as (
        {%- for relation, wave, step in steps %}
        select {{ network }}, {{ wave }} as wave{% for count in counts %}, {{ step.get(count, 0) }} as {{ count }}{% endfor %}
        from {{ relation }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    changes as (
        select {{ network }}, wave{% for count in counts %}, cast(sum({{ count }}) as int64) as {{ count }}{% endfor %}
        from steps
        group by {{ network }}, wave
    ),

    sizes as (
        select
            {{ network }},
            wave,
            {%- for name, change in [('people', 'people'), ('present', 'present'), ('ties', 'created - dropped')] %}
            cast(sum({{ change }}) over (partition by {{ network }} order by wave) as int64) as {{ name }},
            {%- endfor %}
            stayed,
            created,
            dropped,
            changed_among_present
        from changes
    ),

    compared as (
        select
            sizes.*,
            sizes.ties - sizes.created as kept,
            lag(sizes.people) over (partition by sizes.{{ keys | join(', sizes.') }} order by sizes.wave) as people_before
        from sizes
        inner join {{ waves }} as asked
            on {{ same_keys('sizes', 'asked', keys + ['wave']) }}
    )

    select
        {{ network }},
        wave,
        people,
        present,
        ties,
        {%- for name, value in [
            ('created', 'created'),
            ('dropped', 'dropped'),
            ('jaccard', 'kept / nullif(kept + created + dropped, 0)'),
            ('jaccard_present', 'kept / nullif(kept + changed_among_present, 0)'),
            ('retention', ('people_before' if cumulative else 'stayed') ~ ' / nullif(people_before, 0)'),
        ] %}
        case when people_before is not null then {{ value }} end as {{ name }},
        {%- endfor %}
        2 * ties / nullif({{ directions }} * people * (people - 1), 0) as density,
        2 * ties / nullif({{ directions }} * present * (present - 1), 0) as density_present
    from compared
{%- endmacro %}
