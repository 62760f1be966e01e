{%- set is_same_actor -%}
    (coalesce(archived.actor_key = fetched.actor_key, false) and (
        archived.event_type = 'ForkEvent' or abs(archived.epoch_second - fetched.epoch_second) <= {{ clock_slack() }}
    ))
{%- endset -%}

with records as (
    select
        record_key,
        event_id,
        event_type,
        action,
        occurred_at,
        repository_key,
        thread_key,
        actor_key,
        comment_id,
        review_id,
        cast(null as int64) as fork_id,
        fetched_at
    from {{ ref('int_thread_events') }}
    where coalesce(action, '') not in ('edited', 'deleted', 'dismissed')
    union all
    select
        record_key,
        event_id,
        event_type,
        action,
        occurred_at,
        repository_key,
        cast(null as string) as thread_key,
        actor_key,
        comment_id,
        review_id,
        fork_id,
        fetched_at
    from {{ ref('int_events') }}
    where event_type = 'ForkEvent'
),

-- A subject names a comment, review, fork or change of state alike in both sources. Forks from 2012 to 2014 have no id
-- in the archive, so their subject is their day. That of a review without an id is its pull request.
subjects as (
    select
        *,
        {{ epoch_seconds('occurred_at') }} as epoch_second,
        repository_key || case
            when event_type like '%CommentEvent' then event_type || cast(comment_id as string)
            when event_type = 'PullRequestReviewEvent' and review_id < 0 then 'review' || thread_key
            when event_type = 'PullRequestReviewEvent' then event_type || cast(review_id as string)
            when event_type = 'ForkEvent'
                then coalesce('fork' || cast(fork_id as string), cast(cast(occurred_at as date) as string))
            when action in ('closed', 'merged') then 'closed' || thread_key
            when action in ('opened', 'reopened') then action || thread_key
        end as subject
    from records
    where repository_key in (select fetched.repository_key from {{ ref('stg_github__events') }} as fetched)
),

fetched as (
    select
        record_key,
        subject,
        actor_key,
        epoch_second,
        fetched_at
    from subjects
    where fetched_at is not null
    union all
    select
        record_key,
        repository_key || coalesce('review' || thread_key, cast(cast(occurred_at as date) as string)) as subject,
        actor_key,
        epoch_second,
        fetched_at
    from subjects
    where fetched_at is not null and event_type in ('ForkEvent', 'PullRequestReviewEvent')
),

nearest_api_records as (
    select
        archived.record_key,
        archived.event_id,
        archived.action,
        archived.actor_key,
        fetched.record_key as api_record_key,
        abs(archived.epoch_second - fetched.epoch_second) as seconds_apart,
        archived.repository_key,
        archived.epoch_second,
        archived.occurred_at <= fetched.fetched_at as is_before_fetch,
        {{ is_same_actor }} as is_same_actor,
        coalesce(archived.action, '') in ('closed', 'merged', 'reopened') as can_recur,
        (archived.event_type = 'ForkEvent' and archived.fork_id is null)
        or (archived.event_type = 'PullRequestReviewEvent' and archived.review_id < 0) as lacks_id
    from subjects as archived
    inner join fetched on archived.subject = fetched.subject
    where archived.fetched_at is null
    qualify row_number() over (
        partition by archived.record_key
        order by
            archived.event_type in ('ForkEvent', 'PullRequestReviewEvent') and {{ is_same_actor }} desc,
            abs(archived.epoch_second - fetched.epoch_second) asc,
            fetched.record_key asc
    ) = 1
),

synced as (
    select distinct nearest.record_key
    from nearest_api_records as nearest
    inner join {{ ref('int_synced_spans') }} as spans on nearest.repository_key = spans.repository_key
    where nearest.can_recur and nearest.epoch_second between spans.first_hour * 3600 and spans.end_second
),

-- The sources share no id for a close or a reopening. An archived one matches the API's nearest one if that is moments
-- away, or if its time is synced and no other archived one is nearer: the archive dates some closes weeks early.
matches as (
    select nearest.*
    from nearest_api_records as nearest
    left join synced on nearest.record_key = synced.record_key
    -- What has no id also matches by time alone: its maker may have been renamed, or have forked into an organisation.
    where not coalesce(nearest.lacks_id, false) or nearest.is_same_actor or nearest.seconds_apart <= 10
    qualify
        not nearest.can_recur
        or nearest.seconds_apart <= 120
        or (
            nearest.is_before_fetch and synced.record_key is not null
            and nearest.seconds_apart = min(nearest.seconds_apart) over (partition by nearest.api_record_key)
        )
)

select
    record_key,
    true as is_superseded,
    cast(null as string) as archived_actor_key,
    cast(null as string) as archived_event_id
from matches
union all
select
    api_record_key as record_key,
    false as is_superseded,
    -- The archive's `merged` may name the author in place of the merger.
    min(case when coalesce(action, '') != 'merged' then actor_key end) as archived_actor_key,
    min(event_id) as archived_event_id
from matches
group by api_record_key
