{{ config(partition_by=monthly_partitions('occurred_at'), cluster_by=['repository_key', 'event_type']) }}

with records as (
    select
        staged.*,
        coalesce(staged.actor_key, matches.archived_actor_key) as source_key,
        coalesce(staged.event_id, matches.archived_event_id) as known_event_id
    from {{ ref('int_events') }} as staged
    left join {{ ref('int_archive_api_matches') }} as matches on staged.record_key = matches.record_key
    where not coalesce(matches.is_superseded, false)
),

threads as (
    select * from {{ ref('int_thread_events') }}
),

repositories as (
    select * from {{ ref('repositories') }}
),

people as (
    select * from {{ ref('people') }}
),

-- The key is a hash of the event's main fields, because event ids can be missing or reused, and two copies of one event
-- may differ in their other fields.
keyed as (
    select
        records.*,
        coalesce(threads.thread_key, records.repository_key || '@' || records.commit_sha) as artifact_key,
        {{ dbt.hash(joined_key([
            'records.event_id', 'records.event_type', epoch_seconds('records.occurred_at'), 'records.repository_key',
            'records.actor_key', 'records.action', 'records.thread_number', 'records.comment_id', 'records.review_id',
            'records.head_sha', 'records.fork_id', 'records.ref_type', 'records.member_key',
        ])) }} as event_key
    from records
    left join threads on records.record_key = threads.record_key
)

select
    keyed.event_key,
    keyed.known_event_id as event_id,
    keyed.occurred_at,
    keyed.repository_key,
    repositories.repository,
    keyed.event_type,
    keyed.action,
    keyed.source_key as actor_key,
    people.login as actor_login,
    coalesce(people.is_bot, false) as is_bot,
    keyed.artifact_key,
    keyed.member_key,
    case
        when keyed.event_type in ('IssuesEvent', 'PullRequestEvent')
            then coalesce(keyed.action, '') in ('opened', 'closed', 'merged', 'reopened')
        when keyed.event_type like '%CommentEvent' or keyed.event_type = 'PullRequestReviewEvent'
            then coalesce(keyed.action, '') not in ('edited', 'deleted', 'dismissed')
        else keyed.event_type = 'PushEvent'
    end as is_contribution,
    -- A payload can be later than its event, and tell of a merge that followed a reopening.
    case
        when keyed.event_type != 'PullRequestEvent' or coalesce(keyed.action, '') not in ('closed', 'merged') then null
        when {{ epoch_seconds('keyed.merged_at') }} > {{ epoch_seconds('keyed.occurred_at') }} + {{ clock_slack() }}
            then false
        else keyed.says_merged
    end as is_merge,
    keyed.review_state
from keyed
inner join repositories on keyed.repository_key = repositories.repository_key
left join people on keyed.source_key = people.person_key
qualify row_number() over (
    partition by keyed.event_key
    order by keyed.artifact_key asc nulls last, is_merge desc nulls last, keyed.review_state asc nulls last
) = 1
