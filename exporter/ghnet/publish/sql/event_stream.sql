select
    events.repository,
    row_number() over (
        partition by events.repository_key
        order by events.occurred_at, length(coalesce(events.event_id, '')), events.event_id, events.event_key
    ) as sequence,
    events.occurred_at,
    events.event_type as type,
    events.action,
    events.actor_key,
    events.actor_login as actor,
    events.is_bot,
    events.artifact_key,
    artifacts.label as artifact,
    artifacts.context,
    events.event_id,
    events.repository_key,
    events.is_merge,
    events.review_state
from events
left join artifacts on events.artifact_key = artifacts.artifact_key
where
    events.repository_key in {{ values_of(repository_keys) }}
    and cast(events.occurred_at as date) between {{ first_day }} and {{ last_day }}
order by lower(events.repository), events.repository_key, sequence
