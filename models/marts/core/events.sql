{{ config(materialized='view') }}

-- A view, so that a new name or a new verdict on a bot rewrites no event.
select
    events.event_key,
    events.event_id,
    events.occurred_at,
    events.repository_key,
    repositories.repository,
    events.event_type,
    events.action,
    events.actor_key,
    people.login as actor_login,
    coalesce(people.is_bot, false) as is_bot,
    events.artifact_key,
    events.member_key,
    events.is_contribution,
    events.is_merge,
    events.review_state
from {{ ref('int_distinct_events') }} as events
inner join {{ ref('repositories') }} as repositories on events.repository_key = repositories.repository_key
left join {{ ref('people') }} as people on events.actor_key = people.person_key
