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
