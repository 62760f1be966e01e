{#
  Ties between the members of one group: people in a thread, or a person's artifacts or repositories.
  Members meet within a wave, or within the whole period if waves are cumulative.
#}

{#
  A select: each member of each group once, with the first wave in which it is there.
  `acts` has the `keys`, `wave`, `context`, the column `group`, and the columns `members`, which may be NULL.
#}
{% macro memberships_of(acts, keys, group, members, cumulative=false) -%}
    {%- set network = keys | join(', ') -%}
    select {{ network }}, window_number, group_key, member_key, min(wave) as wave, max(context) as context
    from (
        {%- for member in members %}
        select
            {{ network }},
            {{ 0 if cumulative else 'wave' }} as window_number,
            {{ group }} as group_key,
            {{ member }} as member_key,
            wave,
            context
        from {{ acts }}
        where {{ member }} is not null
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as members
    group by {{ network }}, window_number, group_key, member_key
{%- endmacro %}


{# A select: one row per pair of members and group that they share, with the lesser key as the source. #}
{% macro pairs_sharing(memberships, keys) -%}
    select
        {%- for key in keys %}
        one.{{ key }},
        {%- endfor %}
        greatest(one.wave, another.wave) as wave,
        one.member_key as source_key,
        another.member_key as target_key,
        one.group_key,
        greatest(one.context, another.context) as context
    from {{ memberships }} as one
    inner join {{ memberships }} as another
        on {{ same_keys('one', 'another', keys + ['window_number', 'group_key']) }} and one.member_key < another.member_key
{%- endmacro %}


{#
  A select: the rows of `acts` on an artifact that two people or more take part in, without making the pairs.
  `acts` has the `keys`, `wave` and the columns of `tie_acts`, where a target is never its own source.
#}
{% macro acts_in_company(acts, keys, cumulative=false) -%}
    {%- set artifact = 'over (partition by ' ~ keys | join(', ') ~ ', artifact_key' ~ ('' if cumulative else ', wave') ~ ')' -%}
    select * from {{ acts }}
    qualify count(target_key) {{ artifact }} > 0 or min(source_key) {{ artifact }} < max(source_key) {{ artifact }}
{%- endmacro %}
