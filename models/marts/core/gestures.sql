{{ config(cluster_by=['repository_key']) }}

with items as (
    select * from {{ ref('stg_github__items') }}
),

people as (
    select * from {{ ref('people') }}
),

-- A reaction is addressed to whoever wrote the thread or comment.
addressed as (
    select
        gestures.*,
        coalesce(gestures.subject_key, reacted_to.actor_key) as target_key,
        gestures.repository_key || coalesce(
            '#' || cast(coalesce(gestures.thread_number, reacted_to.thread_number) as string),
            '@' || reacted_to.commit_sha
        ) as artifact_key
    from items as gestures
    left join items as reacted_to on gestures.parent_key = reacted_to.thing_key
    where gestures.is_gesture
)

select
    addressed.item_key as gesture_key,
    addressed.occurred_at,
    addressed.repository_key,
    addressed.kind,
    lower(addressed.detail) as reaction,
    addressed.artifact_key,
    sources.person_key as source_key,
    sources.login as source_login,
    targets.person_key as target_key,
    targets.login as target_login,
    coalesce(sources.is_bot, false) or coalesce(targets.is_bot, false) as is_bot
from addressed
left join people as sources on addressed.actor_key = sources.person_key
left join people as targets on addressed.target_key = targets.person_key
