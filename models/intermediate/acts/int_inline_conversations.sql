{#- GitHub added `in_reply_to_id` between January 2016 and this day, when client libraries began to read it. -#}
{%- set replies_named_by = "cast('2017-11-13' as timestamp)" -%}

with comments as (
    select * from {{ ref('int_thread_events') }}
    where event_type = 'PullRequestReviewCommentEvent' and comment_id is not null
),

-- Real payloads always give the place. Replies without one come from a file that was rebuilt from the API, and such a
-- file names the replies of every year.
archived_replies as (
    select
        repository_key,
        min(occurred_at) as first_at,
        countif(comment_place is null) > 0 as is_rebuilt
    from comments
    where reply_to_id is not null and fetched_at is null
    group by repository_key
),

judged as (
    select
        comments.*,
        not {{ is_from_clickhouse('comments.record_key') }} and (
            comments.fetched_at is not null
            or comments.occurred_at >= least({{ replies_named_by }}, coalesce(replies.first_at, {{ replies_named_by }}))
            or (comments.comment_place is null and (comments.review_id is not null or replies.is_rebuilt))
        ) as would_name_a_reply,
        min(coalesce(comments.reply_to_id, comments.comment_id))
            over (partition by comments.thread_key, comments.comment_place) as first_id_in_place
    from comments
    left join archived_replies as replies on comments.repository_key = replies.repository_key
),

-- Before GitHub named replies, it showed all the comments on one line of one commit as a conversation.
-- ClickHouse's table names no reply in any year.
rooted as (
    select
        repository_key,
        comment_id,
        fetched_at,
        case
            when reply_to_id is not null then reply_to_id
            when not is_fully_read then null
            when would_name_a_reply then comment_id
            when comment_place is not null then first_id_in_place
        end as first_comment_id
    from judged
)

select
    repository_key,
    comment_id,
    coalesce(min(case when fetched_at is not null then first_comment_id end), min(first_comment_id))
        as first_comment_id
from rooted
group by repository_key, comment_id
