{#
    On DuckDB, dbt's own kinds of table and view take a dozen statements each, which is half of a small build's time.
    A transaction makes one `create or replace` as safe. These two apply only where ghnet is the root project.
#}
{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {{ return(build_in_one_statement('table') or dbt.materialization_table_duckdb()) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(build_in_one_statement('view') or dbt.materialization_view_duckdb()) }}
{% endmaterialization %}


{# Returns none, having done nothing, for a model that needs more than a contract and comments. #}
{% macro build_in_one_statement(kind) %}
    {%- set relation, existing = this.incorporate(type=kind), load_cached_relation(this) -%}
    {%- if model.language != 'sql' or (existing and existing.type != kind) or pre_hooks or post_hooks
        or model.constraints or model.columns.values() | selectattr('constraints') | list
        or ['grants', 'indexes', 'sql_header', 'partitioned_by', 'sorted_by'] | select('in', model.unrendered_config) | list
    -%}
        {{ return(none) }}
    {%- endif -%}
    {%- set has_contract = config.get('contract').enforced -%}
    {%- if has_contract -%}{%- do get_assert_columns_equivalent(sql) -%}{%- endif -%}
    {%- call statement('main') -%}
        create or replace {{ kind }} {{ relation }} as (
            {{ get_select_subquery(sql) if has_contract else sql }}
        );
        {%- if config.persist_relation_docs() and model.description -%}
            {{ alter_relation_comment(relation, model.description) }}
        {%- endif -%}
        {{- comment_on_columns(relation, model.columns) if has_contract -}}
    {%- endcall -%}
    {#- Only a contract shows, without a query, that the columns described are there. -#}
    {%- if model.columns and config.persist_column_docs() and not has_contract -%}
        {%- set built = adapter.get_column_schema_from_query('select * from ' ~ relation) | map(attribute='name') | list -%}
        {%- set comments = comment_on_columns(relation, built) | trim -%}
        {%- if comments -%}{%- do adapter.execute(comments) -%}{%- endif -%}
    {%- endif -%}
    {%- do adapter.commit() -%}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{% macro comment_on_columns(relation, names) %}
    {%- for column in model.columns.values() if column.name in names and config.persist_column_docs() %}
        comment on column {{ relation }}.{{ column.name }} is {{ duckdb_escape_comment(column.description) }};
    {%- endfor -%}
{% endmacro %}
