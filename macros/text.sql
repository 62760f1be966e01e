{# An integer, or NULL where the text is not one. #}
{% macro to_integer(expression) -%}
    {{ return(adapter.dispatch('to_integer', 'ghnet')(expression)) }}
{%- endmacro %}

{% macro duckdb__to_integer(expression) -%}
    try_cast({{ expression }} as bigint)
{%- endmacro %}

{# By way of NUMERIC, so that `12.0` is 12 here too. #}
{% macro bigquery__to_integer(expression) -%}
    safe_cast(safe_cast({{ expression }} as numeric) as int64)
{%- endmacro %}


{# What the pattern's one group matches, or NULL. #}
{% macro regexp_group(expression, pattern) -%}
    {{ return(adapter.dispatch('regexp_group', 'ghnet')(expression, pattern)) }}
{%- endmacro %}

{% macro duckdb__regexp_group(expression, pattern) -%}
    nullif(regexp_extract({{ expression }}, '{{ pattern }}', 1), '')
{%- endmacro %}

{% macro bigquery__regexp_group(expression, pattern) -%}
    regexp_extract({{ expression }}, r'{{ pattern }}')
{%- endmacro %}


{# The values as one text, the same on both warehouses. Give times as epoch seconds. #}
{% macro joined_key(expressions) -%}
    ({% for expression in expressions -%}
        coalesce(cast({{ expression }} as string), ''){{ " || '|' || " if not loop.last }}
    {%- endfor %})
{%- endmacro %}


{# An aggregate: a text that changes with any of these values in any row, whatever the rows' order. #}
{% macro checksum(expressions) -%}
    cast(coalesce(sum(cast('0x' || substr({{ dbt.hash(joined_key(expressions)) }}, 1, 8) as int64)), 0) as string)
{%- endmacro %}


{% macro regexp_like(expression, pattern) -%}
    {{ return(adapter.dispatch('regexp_like', 'ghnet')(expression, pattern)) }}
{%- endmacro %}

{% macro duckdb__regexp_like(expression, pattern) -%}
    regexp_matches({{ expression }}, '{{ pattern }}')
{%- endmacro %}

{% macro bigquery__regexp_like(expression, pattern) -%}
    regexp_contains({{ expression }}, r'{{ pattern }}')
{%- endmacro %}


{# Replaces every match of each pattern in turn. `rules` are pairs of a pattern and its replacement. #}
{% macro regexp_replace_each(expression, rules) -%}
    {{ return(adapter.dispatch('regexp_replace_each', 'ghnet')(expression, rules)) }}
{%- endmacro %}

{% macro duckdb__regexp_replace_each(expression, rules) -%}
    {{ 'regexp_replace(' * rules | length }}{{ expression }}
    {%- for pattern, replacement in rules %}, '{{ pattern }}', '{{ replacement }}', 'g'){% endfor %}
{%- endmacro %}

{% macro bigquery__regexp_replace_each(expression, rules) -%}
    {{ 'regexp_replace(' * rules | length }}{{ expression }}
    {%- for pattern, replacement in rules %}, r'{{ pattern }}', r'{{ replacement }}'){% endfor %}
{%- endmacro %}


{# A select: `columns` of the relation, once for each part of its text, with `name` and `name_number` from 0. #}
{% macro split_into_rows(relation, columns, expression, separator, name) -%}
    {{ return(adapter.dispatch('split_into_rows', 'ghnet')(relation, columns | join(', '), expression, separator, name)) }}
{%- endmacro %}

{# Not a lateral join, which would carry the whole text along with each part. #}
{% macro duckdb__split_into_rows(relation, columns, expression, separator, name) -%}
    select {{ columns }}, unnest(split_text) as {{ name }}, unnest(range(len(split_text))) as {{ name }}_number
    from (select {{ columns }}, string_split({{ expression }}, '{{ separator }}') as split_text from {{ relation }}) as split_texts
{%- endmacro %}

{% macro bigquery__split_into_rows(relation, columns, expression, separator, name) -%}
    select {{ columns }}, {{ name }}, part_offset as {{ name }}_number
    from {{ relation }}
    cross join unnest(split({{ expression }}, '{{ separator }}')) as {{ name }} with offset as part_offset
{%- endmacro %}
