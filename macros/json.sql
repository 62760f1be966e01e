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


{# A struct with the text at each path, under the path's name with `__` for each dot. Objects and arrays give NULL.
   A path that ends in `[]` names an array, and gives it as JSON. #}
{% macro json_struct(column, paths) -%}
    {{ return(adapter.dispatch('json_struct', 'ghnet')(column, paths)) }}
{%- endmacro %}

{# One call for all paths: DuckDB parses the JSON again for each call. #}
{% macro duckdb__json_struct(column, paths) -%}
    list_transform(
        [json_extract_string({{ column }}, [{% for path in paths %}'$.{{ path.removesuffix('[]') }}'{{ ', ' if not loop.last }}{% endfor %}])],
        lambda found: struct_pack(
            {%- for path in paths %}
            "{{ path.removesuffix('[]') | replace('.', '__') }}" := case
                {%- if path.endswith('[]') %}
                when starts_with(found[{{ loop.index }}], '[')
                {%- else %}
                when not (starts_with(found[{{ loop.index }}], '{') or starts_with(found[{{ loop.index }}], '['))
                {%- endif %}
                    then found[{{ loop.index }}]
            end{{ ',' if not loop.last }}
            {%- endfor %}
        )
    )[1]
{%- endmacro %}

{% macro bigquery__json_struct(column, paths) -%}
    struct(
        {%- for path in paths %}
        {{ 'json_query' if path.endswith('[]') else 'json_value' }}({{ column }}, '$.{{ path.removesuffix('[]') }}')
            as `{{ path.removesuffix('[]') | replace('.', '__') }}`{{ ',' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}
