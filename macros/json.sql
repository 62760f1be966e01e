{# The text at one path of a JSON string. #}
{% macro json_text(column, path) -%}
    {{ return(adapter.dispatch('json_text', 'ghnet')(column, path)) }}
{%- endmacro %}

{% macro duckdb__json_text(column, path) -%}
    json_extract_string({{ column }}, '$.{{ path }}')
{%- endmacro %}

{% macro bigquery__json_text(column, path) -%}
    json_value({{ column }}, '$.{{ path }}')
{%- endmacro %}


{# To cross join: one row per element of the array at a path, as JSON, in a column called `name`. #}
{% macro json_items(column, path, name) -%}
    {{ return(adapter.dispatch('json_items', 'ghnet')(column, path, name)) }}
{%- endmacro %}

{% macro duckdb__json_items(column, path, name) -%}
    unnest(json_extract_string({{ column }}, '${{ '.' if path }}{{ path }}[*]')) as json_items ({{ name }})
{%- endmacro %}

{% macro bigquery__json_items(column, path, name) -%}
    unnest(json_query_array({{ column }}, '${{ '.' if path }}{{ path }}')) as {{ name }}
{%- endmacro %}


{#
    What a JSON string has at each of these paths, for `json_struct` to name in a later step of the query. DuckDB parses
    the JSON again for each call, so there this is one call for all paths. A path that ends in `[]` names an array.
#}
{% macro json_values(column, paths) -%}
    {{ return(adapter.dispatch('json_values', 'ghnet')(column, paths)) }}
{%- endmacro %}

{% macro duckdb__json_values(column, paths) -%}
    json_extract_string({{ column }}, [
        {%- for path in paths %}'$.{{ path.removesuffix('[]') }}'{{ ', ' if not loop.last }}{% endfor -%}
    ])
{%- endmacro %}

{% macro bigquery__json_values(column, paths) -%}
    struct(
        {%- for path in paths %}
        {{ 'json_query' if path.endswith('[]') else 'json_value' }}({{ column }}, '$.{{ path.removesuffix('[]') }}')
            as `{{ path.removesuffix('[]') | replace('.', '__') }}`{{ ',' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}


{#
    From a column of `json_values`: a struct with the text at each path, under the path's name with `__` for each dot.
    A path that names an array gives it as JSON. Any other gives NULL for an object or an array.
#}
{% macro json_struct(found, paths) -%}
    {{ return(adapter.dispatch('json_struct', 'ghnet')(found, paths)) }}
{%- endmacro %}

{% macro duckdb__json_struct(found, paths) -%}
    struct_pack(
        {%- for path in paths %}
        {%- set value = found ~ '[' ~ loop.index ~ ']' %}
        "{{ path.removesuffix('[]') | replace('.', '__') }}" := case
            {%- if path.endswith('[]') %}
            when starts_with({{ value }}, '[') then {{ value }}
            {%- else %}
            when not (starts_with({{ value }}, '{') or starts_with({{ value }}, '[')) then {{ value }}
            {%- endif %}
        end{{ ',' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}

{% macro bigquery__json_struct(found, paths) -%}
    {{ found }}
{%- endmacro %}
