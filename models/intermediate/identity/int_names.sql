with identified as (
    select
        entity,
        case entity when 'person' then 'u' else 'r' end || cast(github_id as string) as entity_key,
        github_id,
        name,
        precedence,
        max(seen_at) as last_seen_at
    from {{ ref('int_name_sightings') }}
    where github_id is not null
    group by entity, github_id, name, precedence
),

without_ids as (
    select
        entity,
        entity_key,
        github_id,
        name,
        1 as precedence,
        max(seen_at) as last_seen_at
    from {{ ref('int_name_links') }}
    where github_id is null
    group by entity, entity_key, github_id, name
),

names as (
    select * from identified
    union all
    select * from without_ids
),

ranked as (
    select
        *,
        row_number() over (
            partition by entity_key
            order by name is null, last_seen_at desc, precedence asc, name asc
        ) as recency
    from names
)

-- An id that was never seen with a name goes by its key.
select
    entity,
    entity_key,
    github_id,
    coalesce(name, entity_key) as name,
    lower(coalesce(name, entity_key)) as name_key,
    recency = 1 as is_latest,
    last_seen_at
from ranked
where name is not null or recency = 1
qualify row_number() over (partition by entity_key, lower(ranked.name) order by recency) = 1
