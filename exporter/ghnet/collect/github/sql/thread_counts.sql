-- What is stored of each thread. A conversation is an inline comment with its replies.
select
    items.thread_number,
    count(case when items.kind = 'thread' then 1 end) > 0 as is_listed,
    count(distinct case when items.kind = 'comment' then items.github_id end) as comment_count,
    count(distinct case when items.kind = 'review_comment' then coalesce(replies.reply_to_id, items.github_id) end)
        as conversation_count
from landing_github_items as items
left join landing_github_inline_comments as replies on items.thing_key = replies.thing_key
where items.repository_id = {{ repository_id }} and items.kind in ('thread', 'comment', 'review_comment')
group by items.thread_number
