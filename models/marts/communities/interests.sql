with fetched as (
    select
        kind,
        'u' || cast(user_id as string) as source_key,
        'u' || cast(target_id as string) as target_key,
        'r' || cast(repository_id as string) as repository_key,
        repository,
        occurred_at
    from {{ source('github', 'interests') }}
),

-- The archive calls a star a WatchEvent. It has no follows after 2013, so follows are left undated: their dates would
-- show a false decline.
archived as (
    select
        'star' as kind,
        actor_key as source_key,
        cast(null as string) as target_key,
        repository_key,
        repository,
        occurred_at
    from {{ ref('events') }}
    where event_type = 'WatchEvent'
    union all
    select
        'follow' as kind,
        actor_key as source_key,
        followed_key as target_key,
        cast(null as string) as repository_key,
        cast(null as string) as repository,
        cast(null as timestamp) as occurred_at
    from {{ ref('int_events') }}
    where event_type = 'FollowEvent'
),

interests as (
    select * from fetched
    union all
    select * from archived
),

-- A star or watch points at the owner in `repository_owners`, so that both sources agree on whom it is for.
to_owners as (
    select
        interests.kind,
        interests.source_key,
        coalesce(owners.owner_key, interests.target_key) as target_key,
        interests.repository_key,
        coalesce(owners.repository, interests.repository) as repository,
        interests.occurred_at
    from interests
    left join {{ ref('repository_owners') }} as owners on interests.repository_key = owners.repository_key
)

select
    kind,
    source_key,
    target_key,
    repository_key,
    max(repository) as repository,
    min(occurred_at) as occurred_at
from to_owners
where source_key is not null and target_key is not null
group by kind, source_key, target_key, repository_key
