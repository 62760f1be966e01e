-- The repositories that ever had one of the names, once for each such name.
with counted as (
    select
        *,
        count(*) over (partition by lower(replace(repository, '/', '_'))) as namesakes
    from repositories
)

select
    repository_names.name_key,
    counted.repository_key,
    counted.repository_id,
    counted.repository,
    counted.coverage_key,
    counted.namesakes > 1 as is_name_shared
from repository_names
inner join counted on repository_names.repository_key = counted.repository_key
where repository_names.name_key in unnest(@names)
