{{ config(materialized='view') }}

-- Acts come from `interactions`, where each counts once whichever sources repeat it.
with acts as (
    select
        act_key,
        source_key as person_key,
        repository_key,
        occurred_at
    from {{ ref('interactions') }}
),

pushes as (
    select
        event_key as act_key,
        actor_key as person_key,
        repository_key,
        occurred_at
    from {{ ref('events') }}
    where event_type = 'PushEvent'
),

openings as (
    select distinct
        case
            when artifact_key is null then event_key
            else {{ joined_key(['action', 'artifact_key', 'actor_key', epoch_seconds('occurred_at')]) }}
        end as act_key,
        actor_key as person_key,
        repository_key,
        occurred_at
    from {{ ref('events') }}
    where is_contribution and event_type != 'PushEvent' and action in ('opened', 'reopened')
),

activity as (
    select * from acts
    union all
    select * from pushes
    union all
    select * from openings
)

select
    activity.*,
    people.is_bot
from activity
inner join {{ ref('people') }} as people on activity.person_key = people.person_key
where activity.repository_key is not null
