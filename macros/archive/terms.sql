{# Following repositories through their ids and other names. For BigQuery alone. #}

{# The repositories in these days, from the `repo` column alone: a few percent of the price of reading them. #}
{% macro archive_survey_sql(days) %}
    {%- set nothing = 'cast(null as string)' %}
    with days as ({{ archive_days(days, for_reading=false) }}),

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
        select repository_id, repository_name from {{ archive_table() }}
        union distinct
        select repository_id, former_name from {{ archive_table() }}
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
    update {{ archive_table() }}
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
        from {{ archive_table() }} as receipts
        inner join matches on receipts.day = matches.day
        where receipts.row_kind = 'day' and matches.generation > receipts.generation
    )
{% endmacro %}
