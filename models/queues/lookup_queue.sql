{{ config(materialized='view') }}

with acts as (
    select * from {{ ref('interactions') }}
),

repositories as (
    select * from {{ ref('repositories') }}
),

settled as (
    select * from {{ ref('stg_github__lookups') }}
    where is_settled
),

-- A synced thread that has no author was opened by a deleted account, so a lookup would find nothing.
synced_threads as (
    select repository_key || '#' || cast(thread_number as string) as artifact_key
    from {{ ref('stg_github__items') }}
    where kind = 'thread'
),

waiting as (
    select
        acts.repository_key,
        case when acts.context = 'commit' then 'commit' else 'thread' end as kind,
        coalesce(acts.commit_sha, cast(acts.thread_number as string)) as reference
    from acts
    left join settled on acts.artifact_key = settled.artifact_key
    left join synced_threads on acts.artifact_key = synced_threads.artifact_key
    where
        acts.outcome = 'unknown_author'
        and acts.artifact_key is not null
        and settled.artifact_key is null
        and synced_threads.artifact_key is null
),

wanted as (
    select
        repository_key,
        kind,
        reference,
        count(*) as acts_waiting
    from waiting
    group by repository_key, kind, reference
    union all
    select
        repositories.repository_key,
        'repository' as kind,
        lower(repositories.repository) as reference,
        0 as acts_waiting
    from repositories
    left join settled on repositories.repository_key = settled.repository_key and settled.kind = 'repository'
    where
        settled.repository_key is null
        and (repositories.is_asked or repositories.repository_key in (select acts.repository_key from acts))
),

-- A lookup by name finds today's holder of the name. That is another repository if it was made after the last event.
last_events as (
    select
        repository_key,
        max(occurred_at) as last_event_at
    from {{ ref('events') }}
    where repository_key like 'name:%'
    group by repository_key
)

select
    wanted.*,
    repositories.repository,
    repositories.repository_id,
    repositories.is_asked,
    last_events.last_event_at
from wanted
inner join repositories on wanted.repository_key = repositories.repository_key
left join last_events on wanted.repository_key = last_events.repository_key
