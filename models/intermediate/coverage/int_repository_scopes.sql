with scopes as (
    select * from {{ ref('stg_gharchive__scopes') }}
),

sought as (
    select term from scopes
    union distinct
    select repository as term from {{ ref('stg_clickhouse__reads') }}
),

-- A load of all of GitHub has millions of repositories that nobody looked for.
concerned as (
    {% for term in ['name_key', 'cast(github_id as string)'] %}
        select
            entity_key,
            github_id
        from {{ ref('int_names') }}
        where entity = 'repository' and {{ term }} in (select sought.term from sought)
        {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

names as (
    select * from {{ ref('int_names') }}
    where entity_key in (select concerned.entity_key from concerned)
),

sightings as (
    select distinct
        'r' || cast(github_id as string) as repository_key,
        github_id,
        lower(name) as name_key
    from {{ ref('int_name_sightings') }}
    where entity = 'repository' and is_archived and github_id in (select concerned.github_id from concerned)
),

names_without_ids as (
    select distinct lower(name) as name_key
    from {{ ref('int_name_sightings') }}
    where entity = 'repository' and is_archived and github_id is null
),

terms as (
    select
        entity_key as repository_key,
        name_key as term
    from names
    where name_key like '%/%'
    union distinct
    select
        entity_key as repository_key,
        cast(github_id as string) as term
    from names
    where github_id is not null
),

-- Only the names and ids on the archive's events matter. A load loses nothing by not knowing another source's.
archived_terms as (
    select
        repository_key,
        name_key as term
    from sightings
    union distinct
    select
        repository_key,
        cast(github_id as string) as term
    from sightings
    union distinct
    select
        links.entity_key as repository_key,
        names_without_ids.name_key as term
    from {{ ref('int_name_links') }} as links
    inner join names_without_ids on lower(links.name) = names_without_ids.name_key
    where links.entity = 'repository'
),

repository_terms as (
    select
        terms.*,
        archived_terms.term is not null as is_archived,
        count(archived_terms.term) over (partition by terms.repository_key) as archived_count
    from terms
    left join archived_terms
        on terms.repository_key = archived_terms.repository_key and terms.term = archived_terms.term
),

reads as (
    select distinct
        repository,
        name,
        hours_key
    from {{ ref('stg_clickhouse__reads') }}
),

-- ClickHouse's table goes by names alone, so a read must have known all those that the archive's events have.
read_names as (
    select
        names.entity_key as repository_key,
        reads.hours_key,
        count(distinct case when own.is_archived and own.term = reads.name then own.term end)
        = count(distinct case when own.is_archived then own.term end) as knows_all
    from reads
    inner join names on reads.repository = names.name_key
    inner join repository_terms as own on names.entity_key = own.repository_key
    where own.term like '%/%'
    group by names.entity_key, reads.repository, reads.hours_key
)

-- A load that knew only some of a repository's names and its id may have passed over its events. Where a repository has
-- no loaded event, only a load that knew its id shows that it had none.
select
    repository_terms.repository_key,
    scopes.scope_key,
    {{ dbt.bool_or('scopes.is_asked') }} as is_asked,
    case
        when max(repository_terms.archived_count) = 0 then countif(repository_terms.term not like '%/%') > 0
        else
            countif(repository_terms.is_archived) = max(repository_terms.archived_count)
            or {{ dbt.bool_or('scopes.is_enough') }}
    end as is_looked_for
from repository_terms
inner join scopes on repository_terms.term = scopes.term
group by repository_terms.repository_key, scopes.scope_key
union all
select
    repository_key,
    {{ clickhouse_scope('hours_key') }} as scope_key,
    true as is_asked,
    {{ dbt.bool_or('knows_all') }} as is_looked_for
from read_names
group by repository_key, hours_key
