{# Creates each landing table that is not there, empty, so that a fresh warehouse builds. #}
{% macro create_landing_tables() %}
    {%- if execute and flags.WHICH in ('build', 'run', 'seed', 'test') -%}
        {%- for table in graph.sources.values() if table.identifier.startswith('landing_') -%}
            {%- if not adapter.get_relation(table.database, table.schema, table.identifier) -%}
                {%- call statement('create_landing_table', auto_begin=false) -%}
                    create table if not exists {{ table.relation_name }} ({{ column_definitions(table.columns) }})
                {%- endcall -%}
            {%- endif -%}
        {%- endfor -%}
    {%- endif -%}
{% endmacro %}


{% macro column_definitions(columns) -%}
    {%- for column in columns.values() %}
    {{ column.name }} {{ landing_type(column.data_type) }}{{ ',' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{% macro landing_type(data_type) -%}
    {{ return(adapter.dispatch('landing_type', 'ghnet')(data_type)) }}
{%- endmacro %}

{% macro duckdb__landing_type(data_type) -%}
    {{ data_type | replace('<', '(') | replace('>', ')') | replace('float64', 'double') }}
{%- endmacro %}

{% macro bigquery__landing_type(data_type) -%}
    {{ data_type }}
{%- endmacro %}
