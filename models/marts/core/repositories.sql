with names as (
    select * from {{ ref('int_names') }}
    where entity = 'repository' and is_latest
),

scopes as (
    select
        repository_key,
        {{ dbt.bool_or('is_asked') }} as is_asked,
        string_agg(case when is_looked_for then scope_key end, '+' order by scope_key) as coverage_key
    from {{ ref('int_repository_scopes') }}
    group by repository_key
),

studied as (
    select distinct names.entity_key as repository_key
    from {{ ref('int_names') }} as names
    inner join {{ source('workspace', 'study_repositories') }} as study on names.name_key = study.name_key
),

-- An extract covers each repository for a time of its own, so these share their coverage key with no other.
extracted as (
    select distinct repository_key from {{ ref('int_extract_spans') }}
),

unfiltered as (
    select count(*) as file_count from {{ ref('stg_gharchive__files') }}
    where scope_key = 'all'
)

-- A filtered read also lands strangers who took a former name. They serve to tell the two apart, and end here.
select
    names.entity_key as repository_key,
    names.github_id as repository_id,
    names.name as repository,
    coalesce(scopes.is_asked, false) or syncs.repository_id is not null or studied.repository_key is not null
        as is_asked,
    coalesce(scopes.coverage_key, 'all')
    || coalesce('+extract:' || extracted.repository_key, '')
    || coalesce('+api:' || cast(syncs.repository_id as string), '') as coverage_key
from names
cross join unfiltered
left join scopes on names.entity_key = scopes.repository_key
left join studied on names.entity_key = studied.repository_key
left join extracted on names.entity_key = extracted.repository_key
left join {{ source('github', 'syncs') }} as syncs on names.github_id = syncs.repository_id
where scopes.is_asked or syncs.repository_id is not null or unfiltered.file_count > 0
