{#
    A table in which the rows of an hour depend on that hour's archive records alone. Each row has the `hour_version`
    that `stg_gharchive__hours` gave its hour. A build drops the rows whose version is no longer there, and adds the
    hours whose version it lacks. After a change of code, a run that was cut off, or --full-refresh, it starts afresh.
#}
{% materialization incremental_by_hour, default %}
    {%- set table, existing = this.incorporate(type='table'), load_cached_relation(this) -%}
    {%- if existing and existing.is_table and not should_full_refresh() and was_built_by_this_code(model) -%}
        {%- set hours, due = ref('stg_gharchive__hours'), table.replace_path(identifier=this.identifier ~ '__hours') -%}
        {%- call statement('due_hours') -%}
            create or replace table {{ due }} as
            select hours.*, built.hour_version is null as is_due
            from {{ hours }} as hours
            left join (select distinct hour_version from {{ table }}) as built on hours.hour_version = built.hour_version
        {%- endcall -%}
        {%- set span = run_query(
            'select coalesce(min(hour_number), 0) as earliest, coalesce(max(hour_number), -1) as latest from '
            ~ due ~ ' where is_due'
        ).rows[0] -%}
        {%- do model.update(due={'hours': due, 'first': span[0] | int, 'last': span[1] | int}) -%}
        {%- set columns = adapter.get_columns_in_relation(table) | map(attribute='name') | join(', ') -%}
        {%- call statement('main') -%}
            {#- On DuckDB, dbt has begun one. -#}
            {{ 'begin transaction;' if target.type == 'bigquery' }}
            delete from {{ table }}
            where coalesce(hour_version, -1) not in (select hours.hour_version from {{ due }} as hours);
            insert into {{ table }} ({{ columns }})
            select {{ columns }} from (
                {{ render(model.raw_code) }}
            ) as fresh;
            {{ 'commit transaction;' if target.type == 'bigquery' }}
        {%- endcall -%}
        {%- do run_query('drop table ' ~ due) -%}
    {%- else -%}
        {%- if existing -%}{%- do adapter.drop_relation(existing) -%}{%- endif -%}
        {%- call statement('main') -%}{{ get_create_table_as_sql(false, table, sql) }}{%- endcall -%}
    {%- endif -%}
    {%- do adapter.commit() -%}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}
