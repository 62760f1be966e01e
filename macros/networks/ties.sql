{#
  A select: the ties that the rows of `acts` make, apart for each value of the `columns`.
  A tie's weight is its number of rows. Without a direction, the lesser key is the source.
#}
{% macro tie_weights(acts, columns, is_directed) -%}
select
    {%- for column in columns %}
    {{ column }},
    {%- endfor %}
    {{ 'source_key' if is_directed else 'least(source_key, target_key) as source_key' }},
    {{ 'target_key' if is_directed else 'greatest(source_key, target_key) as target_key' }},
    count(*) as weight
from {{ acts }}
group by {{ range(1, columns | length + 3) | join(', ') }}
{%- endmacro %}


{#
  A select: the `first_wave` and `last_wave` in which each node is present.
  `signs` has the `keys`, `node_key` and `wave`, for each wave in which a node has a tie or contributes, within the
  period or not. `first` and `last` are the period's own waves, if it is less than all that is loaded.
  In cumulative waves a node's ties stay, and so does the node.
#}
{% macro presence_of(signs, keys, first=none, last=none, cumulative=false) -%}
    select
        {{ keys | join(', ') }},
        node_key,
        {{ 'min(wave)' if first is none else 'greatest(min(wave), ' ~ first ~ ')' }} as first_wave,
        {{ last if cumulative else 'max(wave)' if last is none else 'least(max(wave), ' ~ last ~ ')' }} as last_wave
    from {{ signs }}
    group by {{ keys | join(', ') }}, node_key
{%- endmacro %}
