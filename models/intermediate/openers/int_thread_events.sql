with events as (
    select * from {{ ref('int_events') }}
    where event_type like 'Issue%' or event_type like 'PullRequest%' or event_type = 'CommitCommentEvent'
),

-- Early comments may give only their issue's id. Another event about the issue gives its number.
issue_numbers as (
    select
        repository_key,
        issue_id,
        min(thread_number) as thread_number
    from events
    where issue_id is not null
    group by repository_key, issue_id
),

numbered as (
    select
        events.record_key,
        events.event_id,
        events.event_type,
        events.action,
        events.occurred_at,
        events.repository_key,
        coalesce(events.thread_number, issue_numbers.thread_number) as thread_number,
        events.is_on_pull_request,
        events.commit_sha,
        events.actor_key,
        events.author_key,
        events.comment_id,
        events.review_id,
        events.review_state,
        events.reply_to_id,
        events.fetched_at
    from events
    left join issue_numbers
        on events.repository_key = issue_numbers.repository_key and events.issue_id = issue_numbers.issue_id
)

select
    *,
    repository_key || '#' || cast(thread_number as string) as thread_key
from numbered
