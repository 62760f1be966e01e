{{ config(materialized='view') }}

select
    events.id as event_id,
    events.type as event_type,
    events.created_at as occurred_at,
    events.actor.id as actor_id,
    events.actor.login as actor_login,
    events.repo.id as repo_id,
    events.repo.name as repo_name,
    events.repo.url as repo_url,
    events.org.login as org_login,
    events.payload,
    events.other,
    events.file_key
from {{ source('gharchive', 'events') }} as events
union all
select
    event_id,
    event_type,
    occurred_at,
    actor_id,
    actor_login,
    repo_id,
    repo_name,
    repo_url,
    org_login,
    payload,
    other,
    cast(null as int64) as file_key
from {{ ref('archive_extract') }}
where row_kind = 'event'
