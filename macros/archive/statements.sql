{# What `incremental_by_day` runs. All of it is for BigQuery alone. #}

{# The public tables in the period, and what each needs: `unread`, `stale` (it lacks a term) or NULL. Scans none. #}
{% macro archive_plan_sql(request) %}
    {%- set asked = "'" ~ request.names | join("', '") ~ "'" %}
    with listed as ({{ archive_listing_sql(request) }}),

    receipts as (
        select day, fingerprint, paths_version, generation from {{ this }} where row_kind = 'day'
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
                    {{ (var('rescan', false) | string | lower == 'true' and not request.get('is_rescanned')) | lower }}
                    or receipts.day is null
                    or receipts.fingerprint != listed.fingerprint
                    or receipts.paths_version != '{{ kept_paths_version() }}'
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


{# The repositories in these days, from the `repo` column alone: a few percent of the price of reading them. #}
{% macro archive_survey_sql(days) %}
    {%- set nothing = 'cast(null as string)' %}
    with days as ({{ archive_days(days) }}),

    seen as (
        select distinct
            _table_suffix as suffix,
            repo.id as repository_id,
            lower({{ repository_name('repo.name', 'repo.url', nothing, nothing, nothing, nothing) }}) as repository_name
        from {{ source('githubarchive', 'days') }}
        where _table_suffix in ({{ archive_suffixes(days) }})
    )

    select days.day, seen.repository_id, seen.repository_name from seen inner join days on seen.suffix = days.suffix
{% endmacro %}


{# Adds, as a new generation, the names asked for, the ids seen under them and the other names of those ids. #}
{% macro archive_learn_sql(names=[], days=[]) %}
    {%- set terms = source('gharchive', 'terms') %}
    insert into {{ terms }} (asked_name, term, generation)
    with asked as (
        select distinct asked_name from {{ terms }}
        {%- if names %}
        union distinct
        select asked_name from unnest(['{{ names | join("', '") }}']) as asked_name
        {%- endif %}
    ),

    sightings as (
        select repository_id, repository_name from {{ this }}
        union distinct
        select repository_id, former_name from {{ this }}
        {%- if days %}
        union distinct
        select repository_id, repository_name from ({{ archive_survey_sql(days) }}) as survey
        {%- endif %}
    ),

    ids as (
        select asked.asked_name, sightings.repository_id
        from asked
        inner join sightings on asked.asked_name = sightings.repository_name
        union distinct
        select asked_name, safe_cast(term as int64) from {{ terms }}
        union distinct
        select asked_name, safe_cast(asked_name as int64) from asked
    ),

    found as (
        select asked_name, asked_name as term from asked
        union distinct
        select asked_name, cast(repository_id as string) from ids
        union distinct
        select ids.asked_name, sightings.repository_name
        from ids
        inner join sightings on ids.repository_id = sightings.repository_id
        where sightings.repository_name like '_%/_%'
    )

    select found.asked_name, found.term, (select coalesce(max(generation), 0) + 1 from {{ terms }})
    from found
    left join {{ terms }} as known on found.asked_name = known.asked_name and found.term = known.term
    where found.term is not null and known.term is null
{% endmacro %}


{# Brings up to date the receipts of those days in which the newer terms match no event that was passed over. #}
{% macro archive_widen_sql(days) %}
    {%- set terms = source('gharchive', 'terms') %}
    update {{ this }}
    set generation = (select max(generation) from {{ terms }})
    where row_kind = 'day' and day in ({{ archive_dates(days) }}) and day not in (
        with matches as (
            select survey.day, min(terms.generation) as generation
            from ({{ archive_survey_sql(days) }}) as survey
            cross join unnest([cast(survey.repository_id as string), survey.repository_name]) as seen_term
            inner join {{ terms }} as terms on seen_term = terms.term
            group by survey.day, survey.repository_id, survey.repository_name
        )

        select receipts.day
        from {{ this }} as receipts
        inner join matches on receipts.day = matches.day
        where receipts.row_kind = 'day' and matches.generation > receipts.generation
    )
{% endmacro %}


{# Replaces these days with what the model finds in them. #}
{% macro archive_read_sql(days) %}
    {%- do model.update(batch=days) -%}
    {%- set columns = model.columns | join(', ') %}
    merge into {{ this }} as stored
    using (
        {{ render(model.raw_code) }}
    ) as fresh
    on false
    when not matched by source and stored.day in ({{ archive_dates(days) }}) then delete
    when not matched then insert ({{ columns }}) values ({{ columns }})
{% endmacro %}


{% macro archive_dates(days) -%}
    date '{{ days | map(attribute='day') | join("', date '") }}'
{%- endmacro %}
