with names as (
    select
        repository_key,
        name_key
    from repository_names
    union distinct
    select
        'r' || cast(repository_id as string) as repository_key,
        lower(repository) as name_key
    from landing_github_repositories
)

select * from names
where name_key in {{ values_of(names) }}
order by repository_key, name_key
