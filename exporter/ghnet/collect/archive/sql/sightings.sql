-- The landed and looked-up names and ids of the repositories that ever had one of the asked names.
with events as (
    select
        type,
        repo,
        payload,
        other,
        coalesce(repo.id, safe_cast(json_value(payload, '$.pull_request.base.repo.id') as int64)) as repository_id
    from landing_events
),

sightings as (
    select
        repository_id,
        lower(case
            when repo.name like '_%/_%' then repo.name
            when repo.url like 'https://github.com/_%/_%' then substr(repo.url, 20)
            when json_value(other, '$.repository.owner') != ''
                then json_value(other, '$.repository.owner') || '/' || repo.name
            when type != 'ForkEvent'
                then regexp_extract(json_value(other, '$.url'), '^https://github.com/([^/]+/[^/#]+)')
        end) as repository_name
    from events
    union distinct
    select
        repository_id,
        lower(json_value(payload, '$.repo')) as repository_name
    from events
    where payload like '%"repo":"%'
    union distinct
    select
        github_id as repository_id,
        reference as repository_name
    from landing_github_lookups
    where kind = 'repository' and outcome = 'found'
),

asked as (
    select
        repository_id,
        repository_name
    from sightings
    where repository_name in unnest(@asked) or cast(repository_id as string) in unnest(@asked)
)

select
    repository_id,
    repository_name
from sightings
where repository_name like '_%/_%' and repository_id in (select asked.repository_id from asked)
union distinct
select
    repository_id,
    repository_name
from asked
