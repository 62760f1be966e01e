{{ config(materialized='view') }}

with files as (
    select
        file_key,
        {{ path_list_number('paths_version') }} as path_list
    from {{ source('gharchive', 'receipts') }}
),

days as (
    select
        day,
        {{ path_list_number('paths_version') }} as path_list
    from {{ ref('archive_extract') }}
    where row_kind = 'day'
)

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
    events.file_key,
    coalesce(files.path_list, 1) as path_list
from {{ source('gharchive', 'events') }} as events
left join files on events.file_key = files.file_key
union all
select
    events.event_id,
    events.event_type,
    events.occurred_at,
    events.actor_id,
    events.actor_login,
    events.repo_id,
    events.repo_name,
    events.repo_url,
    events.org_login,
    events.payload,
    events.other,
    cast(null as int64) as file_key,
    coalesce(days.path_list, 1) as path_list
from {{ ref('archive_extract') }} as events
left join days on events.day = days.day
where events.row_kind = 'event'
