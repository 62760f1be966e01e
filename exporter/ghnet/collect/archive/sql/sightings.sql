-- The landed and looked-up names and ids of the repositories that ever had one of the asked names.
with events as (
    select
        type,
        repo,
        payload,
        other,
        coalesce(repo.id, {{ to_integer(json_text('payload', 'pull_request.base.repo.id')) }}) as repository_id
    from landing_events
),

sightings as (
    select
        repository_id,
        lower({{ repository_name(
            'repo.name', 'repo.url', json_text('other', 'repository.owner'), json_text('payload', 'repo'), 'type',
            json_text('other', 'url')
        ) }}) as repository_name
    from events
    union distinct
    select
        repository_id,
        lower({{ json_text('payload', 'repo') }}) as repository_name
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
    where repository_name in {{ values_of(asked) }} or cast(repository_id as string) in {{ values_of(asked) }}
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
