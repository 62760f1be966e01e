{# Which days of the public tables need reading. For BigQuery alone. #}

{% macro archive_plan(request) %}
    {%- set days = [] -%}
    {%- for row in run_query(archive_plan_sql(request)).rows -%}
        {%- set day = row['day'] | string -%}
        {%- set has_grown = request.get('fingerprints', {}).get(day, row['fingerprint']) != row['fingerprint'] -%}
        {%- do days.append({
            'day': day,
            'month': day[:7],
            'suffix': day.replace('-', '')[2:],
            'fingerprint': row['fingerprint'],
            'row_count': row['row_count'] | int,
            'size_bytes': row['size_bytes'] | int,
            'keeps_all': row['keeps_all'] and true,
            'need': none if has_grown else row['need'],
        }) -%}
    {%- endfor -%}
    {{ return(days) }}
{% endmacro %}


{# The days to search for names, and those of them that may need no reading. Early ones hide names in payloads. #}
{% macro archive_surveyed(request, due) %}
    {%- set surveyed = due if request.names else [] -%}
    {%- set stale = surveyed | selectattr('need', '==', 'stale') -%}
    {{ return([surveyed, stale | selectattr('day', '>=', archive_ids_since()) | list]) }}
{% endmacro %}


{# The public tables in the period, and what each needs: `unread`, `stale` (it lacks a term) or NULL. Scans none.
   A day that was read under an older list of paths needs nothing: only `rescan` pays for it again. #}
{% macro archive_plan_sql(request) %}
    {%- set asked = "'" ~ request.names | join("', '") ~ "'" %}
    with listed as ({{ archive_listing_sql(request) }}),

    receipts as (
        select day, fingerprint, generation from {{ archive_table() }} where row_kind = 'day'
    ),

    needed as (
        select
            count(distinct asked_name) < {{ request.names | length }} as has_new_name,
            max(generation) as by_name,
            max(case when term = asked_name or term not like '%/%' then generation end) as by_id
        from {{ source('gharchive', 'terms') }}
        where asked_name in ({{ asked }})
    ),

    compared as (
        select
            listed.*,
            {{ (not request.names) | lower }} or (receipts.day is not null and receipts.generation is null) as keeps_all,
            case
                when
                    {{ (ghnet_var('rescan', false) | string | lower == 'true' and not request.get('is_rescanned')) | lower }}
                    or receipts.day is null
                    or receipts.fingerprint != listed.fingerprint
                    then 'unread'
                when receipts.generation is null then null
                when {{ (not request.names) | lower }} then 'unread'
                when needed.has_new_name or receipts.generation < needed.by_id then 'stale'
                when listed.day < date '{{ archive_ids_since() }}' and receipts.generation < needed.by_name then 'stale'
            end as need
        from listed
        cross join needed
        left join receipts on listed.day = receipts.day
    )

    select cast(day as string) as day, fingerprint, row_count, size_bytes, keeps_all, need from compared order by 1
{% endmacro %}


{% macro archive_listing_sql(request) %}
    {%- set days = source('githubarchive', 'days') -%}
    {%- set first, last = request.first | string | replace('-', ''), request.last | string | replace('-', '') -%}
    {%- set is_emulator = env_var('GHNET_BIGQUERY_URL', '').startswith('http://') -%}
    {%- if is_emulator and not adapter.get_relation(days.database, days.schema, '__TABLES__') %}
        select
            parse_date('%Y%m%d', '20' || _table_suffix) as day,
            'rows:' || cast(count(*) as string) as fingerprint,
            count(*) as row_count,
            0 as size_bytes
        from {{ days }}
        where _table_suffix between '{{ first[2:] }}' and '{{ last[2:] }}'
        group by day
    {%- else %}
        select
            safe.parse_date('%Y%m%d', table_id) as day,
            'rows:' || cast(row_count as string) || ' bytes:' || cast(size_bytes as string)
            || ' changed:' || cast(last_modified_time as string) as fingerprint,
            row_count,
            size_bytes
        from {{ days.incorporate(path={'identifier': '__TABLES__'}) }}
        where table_id between '{{ first }}' and '{{ last }}' and regexp_contains(table_id, r'^[0-9]{8}$')
    {%- endif %}
{% endmacro %}
