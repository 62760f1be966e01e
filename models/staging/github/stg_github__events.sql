with items as (
    select
        items.*,
        {{ epoch_seconds('items.occurred_at') }} as epoch_second,
        inline_comments.reply_to_id,
        threads.merged_at as thread_merged_at,
        items.kind != 'review_comment' or inline_comments.thing_key is not null as is_fully_read
    from {{ ref('stg_github__items') }} as items
    left join {{ source('github', 'inline_comments') }} as inline_comments
        on items.thing_key = inline_comments.thing_key
    left join {{ source('github', 'threads') }} as threads
        on items.repository_id = threads.repository_id and items.thread_number = threads.thread_number
    where not items.is_gesture
),

-- A merge comes with a close a moment later, and they are one act. Old merges have no close.
with_thread_ends as (
    select
        *,
        max(case when kind = 'merged' then epoch_second end)
            over (partition by repository_id, thread_number) as merged_second,
        max(case when kind = 'closed' then epoch_second end)
            over (partition by repository_id, thread_number) as closed_second,
        max(case when kind = 'merged' then actor_key end)
            over (partition by repository_id, thread_number) as merger_key
    from items
),

with_merge_flags as (
    select
        *,
        coalesce(closed_second >= merged_second - 60, false) as is_paired,
        coalesce(
            kind = 'closed' and epoch_second = closed_second and closed_second >= merged_second - 60, false
        ) as is_merge
    from with_thread_ends
)

select
    'api|' || item_key as record_key,
    case
        when kind = 'comment' then 'IssueCommentEvent'
        when kind = 'review_comment' then 'PullRequestReviewCommentEvent'
        when kind = 'commit_comment' then 'CommitCommentEvent'
        when kind = 'review' then 'PullRequestReviewEvent'
        when kind = 'fork' then 'ForkEvent'
        when is_pull_request then 'PullRequestEvent'
        else 'IssuesEvent'
    end as event_type,
    case
        when kind = 'thread' then 'opened'
        when is_merge then 'merged'
        when kind in ('closed', 'merged', 'reopened') then kind
        when kind != 'fork' then 'created'
    end as action,
    occurred_at,
    repository_id,
    repository_key,
    thread_number,
    coalesce(is_pull_request, false) as is_on_pull_request,
    commit_sha,
    actor_id,
    coalesce(case when is_merge then merger_key end, actor_key) as actor_key,
    case when kind = 'thread' then actor_key end as author_key,
    case when kind like '%comment' then github_id end as comment_id,
    case when kind = 'review' then github_id else review_id end as review_id,
    case when kind = 'review' then lower(detail) end as review_state,
    case when kind = 'fork' then github_id end as fork_id,
    case when is_pull_request and kind in ('closed', 'merged') then is_merge or kind = 'merged' end as says_merged,
    case
        when is_merge or kind = 'merged' then coalesce(thread_merged_at, {{ from_epoch_seconds('merged_second') }})
    end as merged_at,
    case when is_merge or kind = 'merged' then merger_key end as merger_key,
    reply_to_id,
    is_fully_read,
    fetched_at
from with_merge_flags
where not (kind = 'merged' and is_paired)
