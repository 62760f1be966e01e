with names as (
    select * from {{ ref('int_names') }}
    where entity = 'repository'
),

scopes as (
    select * from {{ ref('stg_gharchive__scopes') }}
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

counted as (
    select
        *,
        count(*) over (partition by repository_key) as term_count
    from terms
)

-- A read that knew only some of a repository's names and id may have passed over its events.
select
    counted.repository_key,
    scopes.scope_key,
    {{ dbt.bool_or('scopes.is_asked') }} as is_asked,
    count(*) = max(counted.term_count) or {{ dbt.bool_or('scopes.is_enough') }} as is_looked_for
from counted
inner join scopes on counted.term = scopes.term
group by counted.repository_key, scopes.scope_key
