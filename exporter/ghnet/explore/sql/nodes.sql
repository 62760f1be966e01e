with nodes as (
    select
        person_key as node_key,
        login as label,
        case when is_bot then 'bot' else 'person' end as kind
    from people
    union all
    select
        repository_key as node_key,
        repository as label,
        'repository' as kind
    from repository_owners
    union all
    select distinct
        'language:' || language as node_key,
        language as label,
        'language' as kind
    from repository_languages
)

select * from nodes
where node_key in {{ values_of(ends) }} or label in {{ values_of(ends) }}
order by node_key
