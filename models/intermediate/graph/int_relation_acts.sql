{{ config(materialized='view', meta={'has_key': false}) }}

with interests as (
    select * from {{ ref('int_interests') }}
),

-- An inline comment is part of a review, and is often the only trace of it.
on_threads as (
    select
        case kind when 'review_comment' then 'review' else kind end as kind,
        artifact_key,
        target_key,
        source_key,
        repository_key,
        occurred_at
    from {{ ref('interactions') }}
    where kind in ('review', 'review_comment', 'pull_request_comment', 'issue_comment')
    union all
    select * from {{ ref('int_appointments') }}
    union all
    select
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
        case kind when 'follow' then 'following' else kind end as kind,
        cast(null as string) as artifact_key,
        target_key,
        source_key,
        repository_key,
        occurred_at,
        repository
    from interests
    union all
    select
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
    *
from acts
where source_key != target_key
