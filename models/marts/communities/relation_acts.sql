{{ config(materialized='view') }}

with interests as (
    select
        *,
        {{ joined_key(['source_key', 'target_key', 'repository_key']) }} as interest_key
    from {{ ref('interests') }}
),

on_threads as (
    -- An inline comment counts as a review: it is part of one, and is often the only trace of it.
    select
        act_key as origin_key,
        case kind when 'review_comment' then 'review' else kind end as kind,
        artifact_key,
        target_key,
        source_key,
        repository_key,
        occurred_at
    from {{ ref('interactions') }}
    where kind in ('review', 'review_comment', 'pull_request_comment', 'issue_comment')
    union all
    select
        {{ joined_key(['artifact_key', 'source_key', 'target_key', epoch_seconds('occurred_at')]) }} as origin_key,
        kind,
        artifact_key,
        target_key,
        source_key,
        repository_key,
        occurred_at
    from {{ ref('assignments') }}
    union all
    select
        gesture_key as origin_key,
        kind,
        artifact_key,
        target_key,
        source_key,
        repository_key,
        occurred_at
    from {{ ref('gestures') }}
    where kind = 'reaction'
),

acts as (
    select
        *,
        cast(null as string) as repository
    from on_threads
    union all
    select
        interest_key as origin_key,
        case kind when 'follow' then 'following' else kind end as kind,
        cast(null as string) as artifact_key,
        target_key,
        source_key,
        repository_key,
        occurred_at,
        repository
    from interests
    union all
    -- A follow also makes a relation the other way, from the person who is followed.
    select
        interests.interest_key as origin_key,
        'follower' as kind,
        cast(null as string) as artifact_key,
        interests.source_key as target_key,
        interests.target_key as source_key,
        interests.repository_key,
        interests.occurred_at,
        interests.repository
    from interests
    where interests.kind = 'follow'
)

select
    {{ joined_key(['kind', 'source_key', 'target_key', 'coalesce(artifact_key, repository_key)']) }} as relation_key,
    origin_key,
    kind,
    source_key,
    target_key,
    repository_key,
    repository,
    artifact_key,
    occurred_at
from acts
where source_key != target_key
