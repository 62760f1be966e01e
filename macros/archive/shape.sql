{# The paths that are kept of `payload` or `other`, as `_landing.yml` declares them. #}
{% macro kept_paths(column) %}
    {{ return(graph.sources['source.ghnet.gharchive.events'].columns[column].config.meta.paths if execute else []) }}
{% endmacro %}


{% macro kept_paths_version() %}
    {{ return(local_md5(tojson([kept_paths('payload'), kept_paths('other')]))[:16]) }}
{% endmacro %}


{# BigQuery only: a JSON string cut down to these paths, with every value as text. NULL if it has none of them. #}
{% macro json_keep(column, paths, root='$') -%}
    {%- set below = {} -%}
    {%- for path in paths -%}
        {%- set name, dot, rest = path.partition('.') -%}
        {%- do below.setdefault(name, []).append(rest) -%}
    {%- endfor -%}
    ('{' || nullif(array_to_string([
        {%- for name, rests in below.items() %}
        {%- set path, deeper = root ~ '.' ~ name.removesuffix('[]'), rests | select | list %}
        '"{{ name.removesuffix('[]') }}":' ||
        {%- if name.endswith('[]') %} '[' || (
            select string_agg({{ json_keep('item', deeper) }}, ',' order by item_number)
            from unnest(json_query_array({{ column }}, '{{ path }}')) as item with offset as item_number
        ) || ']'
        {%- else %} coalesce(
            {%- if '' in rests %}nullif(to_json_string(json_value({{ column }}, '{{ path }}')), 'null'){% endif -%}
            {{ ', ' if '' in rests and deeper }}{{ json_keep(column, deeper, path) if deeper }})
        {%- endif %}{{ ',' if not loop.last }}
        {%- endfor %}
    ], ','), '') || '}')
{%- endmacro %}


{# One kind of row of `archive_extract`, with NULL in the columns that belong to the other kinds. #}
{% macro archive_rows(row_kind, relation) -%}
    select '{{ row_kind }}' as row_kind
    {%- for column in model.columns.values() if column.name != 'row_kind' %},
        {% if row_kind not in column.config.meta.row_kinds %}cast(null as {{ column.data_type }}) as {% endif -%}
        {{ column.name }}
    {%- endfor %}
    from {{ relation }}
{%- endmacro %}
