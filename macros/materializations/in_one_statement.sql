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
        {#- Only a contract shows, without a query, that the columns described are there. -#}
        {%- for column in model.columns.values() if has_contract and config.persist_column_docs() %}
            comment on column {{ relation }}.{{ column.name }} is {{ duckdb_escape_comment(column.description) }};
        {%- endfor -%}
    {%- endcall -%}
    {%- if not has_contract -%}{%- do persist_docs(relation, model, for_relation=false) -%}{%- endif -%}
    {%- do adapter.commit() -%}
    {{ return({'relations': [relation]}) }}
{% endmacro %}
