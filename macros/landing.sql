{# Creates each of ghnet's landing tables that is not there, empty, so that a fresh warehouse builds. #}
{% macro create_landing_tables() %}
    {%- set missing = [] -%}
    {%- for table in landing_sources() if not is_present(landing_relation(table.identifier)) -%}
        {%- do missing.append(table) -%}
    {%- endfor -%}
    {%- if missing | length == landing_sources() | length -%}
        {%- do adapter.create_schema(landing_relation('landing_state')) -%}
    {%- endif -%}
    {%- for table in missing -%}
        {%- call statement('create_landing_table', auto_begin=false) -%}
            create table if not exists {{ landing_relation(table.identifier) }} ({{ column_definitions(table.columns) }})
        {%- endcall -%}
    {%- endfor -%}
{% endmacro %}


{% macro landing_sources() %}
    {%- set found = [] -%}
    {%- for table in graph.sources.values() if table.package_name == 'ghnet' and table.identifier.startswith('landing_') -%}
        {%- do found.append(table) -%}
    {%- endfor -%}
    {{ return(found) }}
{% endmacro %}


{# A table or view of this name in the landing schema. #}
{% macro landing_relation(identifier) %}
    {%- set state = graph.sources['source.ghnet.workspace.state'] -%}
    {{ return(api.Relation.create(state.database, state.schema, identifier, type='table')) }}
{% endmacro %}


{% macro is_present(relation) %}
    {{ return(adapter.get_relation(relation.database, relation.schema, relation.identifier) is not none) }}
{% endmacro %}


{# The types are declared in BigQuery's spelling. #}
{% macro column_definitions(columns) -%}
    {%- for column in columns.values() %}
    {{ column.name }} {{
        column.data_type if target.type == 'bigquery'
        else column.data_type | replace('<', '(') | replace('>', ')') | replace('float64', 'double')
    }}{{ ',' if not loop.last }}
    {%- endfor %}
{% endmacro %}
