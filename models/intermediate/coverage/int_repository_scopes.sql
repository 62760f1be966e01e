with names as (
    select * from {{ ref('int_names') }}
    where entity = 'repository'
),

scopes as (
    select * from {{ ref('stg_gharchive__scopes') }}
),

sightings as (
    select distinct
        'r' || cast(github_id as string) as repository_key,
        github_id,
        lower(name) as name_key
    from {{ ref('int_name_sightings') }}
    where entity = 'repository' and is_archived and github_id is not null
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

-- A name or id that only the API gave is on no loaded event, so no read needed to know it.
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
        entity_key as repository_key,
        lower(name) as term
    from {{ ref('int_name_links') }}
    where entity = 'repository'
),

counted as (
    select
        terms.*,
        archived_terms.term is not null as is_archived,
        count(archived_terms.term) over (partition by terms.repository_key) as archived_count
    from terms
    left join archived_terms
        on terms.repository_key = archived_terms.repository_key and terms.term = archived_terms.term
)

-- A read that knew only some of a repository's names and id may have passed over its events.
-- If it found none at all, only the id shows that there were none.
select
    counted.repository_key,
    scopes.scope_key,
    {{ dbt.bool_or('scopes.is_asked') }} as is_asked,
    case
        when max(counted.archived_count) = 0 then countif(counted.term not like '%/%') > 0
        else countif(counted.is_archived) = max(counted.archived_count) or {{ dbt.bool_or('scopes.is_enough') }}
    end as is_looked_for
from counted
inner join scopes on counted.term = scopes.term
group by counted.repository_key, scopes.scope_key
