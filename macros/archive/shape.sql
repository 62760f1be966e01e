{# The paths that are kept of `payload` or `other`, as `_landing.yml` declares them. #}
{% macro kept_paths(column) %}
    {{ return(graph.sources['source.ghnet.gharchive.events'].columns[column].config.meta.paths if execute else []) }}
{% endmacro %}


{% macro kept_paths_version() %}
    {%- set meta = graph.sources['source.ghnet.gharchive.events'].columns.payload.config.meta if execute else {} -%}
    {{ return('list ' ~ meta.get('list_number')) }}
{% endmacro %}


{# The number in a receipt's `paths_version`. The first list has a hash there. #}
{% macro path_list_number(column) -%}
    coalesce({{ to_integer(regexp_group(column, '^list ([0-9]+)$')) }}, 1)
{%- endmacro %}


{#
    BigQuery only: a JSON string cut down to these paths, with every value as text. NULL if it has none of them.
    An empty array is kept, because it says that a thread has no labels, and an absent one says nothing.
#}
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
        {%- if name.endswith('[]') %} coalesce('[' || (
            select string_agg({{ json_keep('item', deeper) }}, ',' order by item_number)
            from unnest(json_query_array({{ column }}, '{{ path }}')) as item with offset as item_number
        ) || ']', case when json_query({{ column }}, '{{ path }}') = '[]' then '[]' end)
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
