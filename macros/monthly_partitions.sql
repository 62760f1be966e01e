{# For `partition_by`. BigQuery limits a table's partitions, and the archive has too many days. DuckDB has none. #}
{% macro monthly_partitions(column, data_type='timestamp') -%}
    {{ return({'field': column, 'data_type': data_type, 'granularity': 'month'} if target.type == 'bigquery' else none) }}
{%- endmacro %}
