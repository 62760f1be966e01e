with names as (
    select
        repository_key,
        name_key
    from repository_names
    union distinct
    select
        repository_key,
        lower(fetched_name) as name_key
    from int_graph_repositories
)

select * from names
where name_key in unnest(@names)
order by repository_key, name_key
