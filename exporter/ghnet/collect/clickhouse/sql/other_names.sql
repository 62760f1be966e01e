-- All the names that ids show a repository to have had, for each of these names that only one repository has held.
with holders as (
    select
        repository_names.name_key,
        min(repositories.repository_key) as repository_key
    from repository_names
    inner join repositories on repository_names.repository_key = repositories.repository_key
    where
        repository_names.name_key in {{ values_of(names) }}
        and repository_names.is_latest is not null
        and repositories.repository_id is not null
    group by repository_names.name_key
    having count(distinct repositories.repository_key) = 1
)

select
    holders.name_key as asked_name,
    repository_names.name_key,
    repository_names.is_latest
from holders
inner join repository_names on holders.repository_key = repository_names.repository_key
where repository_names.name_key like '%/%' and repository_names.is_latest is not null
order by asked_name, repository_names.name_key
