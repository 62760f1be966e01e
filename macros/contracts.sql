{#
    Under a contract, dbt lists the columns in `create table ... as`, which the BigQuery emulator cannot parse. dbt has
    checked their names and types by then, so the list is needed only to declare constraints.
#}
{% macro bigquery__get_table_columns_and_constraints() -%}
    {%- if model.constraints or model.columns.values() | selectattr('constraints') | list -%}
        {{ dbt.default__get_table_columns_and_constraints() }}
    {%- endif -%}
{%- endmacro %}
