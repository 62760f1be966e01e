-- The rows of some spellings, and the table's thread events by hour, which show what the same table had.
-- After its first, a row's values are in the order of the columns of `landing_clickhouse_events`.
with wanted as (
    select
        entry.1 as spelling,
        entry.2 as spelling_number,
        entry.3 as repository_number,
        entry.4 as first_hour,
        entry.5 as last_hour,
        entry.6 as born_hour,
        entry.7 as held_until
    from (select arrayJoin({wanted:Array(Tuple(String, UInt32, UInt32, UInt32, UInt32, UInt32, UInt32))}) as entry)
),

-- What rows outside the hours say of a thread. On a comment, `creator_user_login` is the commenter. If the thread
-- is opened later, it is another repository's that took the name.
other_rows as (
    select
        repository_number,
        number,
        countIf(action = 'opened' and hour_number > last_hour) > 0 as is_opened_later,
        countIf(author != '' and hour_number between first_hour and last_hour) > 0 as is_named_within,
        argMaxIf(author, created_at, author != '' and hour_number < first_hour) as earlier_author,
        argMinIf(author, created_at, author != '' and hour_number > last_hour) as later_author,
        maxIf(event_type != 'IssuesEvent', hour_number < first_hour) as was_pull_request,
        maxIf(event_type != 'IssuesEvent', hour_number > last_hour) as is_pull_request_later
    from (
        select
            toString(repo_name) as spelling,
            event_type,
            action,
            number,
            created_at,
            intDiv(toUInt32(file_time), 3600) as hour_number,
            toString(multiIf(
                event_type = 'PullRequestReviewCommentEvent', '',
                creator_user_login not in ('', 'ghost'), creator_user_login,
                action = 'opened', actor_login,
                ''
            )) as author
        from github_events
        where
            event_type in ('IssuesEvent', 'PullRequestEvent', 'PullRequestReviewEvent', 'PullRequestReviewCommentEvent')
            and repo_name in (select spelling from wanted)
    ) as thread_rows
    inner join wanted using (spelling)
    where number > 0 and hour_number between born_hour and held_until
    group by repository_number, number
)

select toJSONString(tuple(
    spelling_number,
    toString(event_type),
    toString(action),
    actor_login,
    toUInt32(created_at),
    number,
    comment_id,
    creator_user_login,
    toString(state),
    toUInt32(closed_at),
    toUInt32(merged_at),
    merged_by,
    toString(review_state),
    if(event_type = 'CommitCommentEvent', commit_id, ''),
    if(original_commit_id = '', '', hex(cityHash64(original_commit_id, original_position, path))),
    toJSONString(arrayMap(label -> map('name', toValidUTF8(toString(label))), labels)),
    toString(author_association),
    head_sha,
    additions,
    deletions,
    changed_files,
    toString(ref_type),
    if(ref = '', '', hex(toUInt32(cityHash64(ref)))),
    member_login,
    multiIf(is_named_within, '', earlier_author != '', earlier_author, is_opened_later, '', later_author),
    toBool(not is_named_within and (was_pull_request or (is_pull_request_later and not is_opened_later)))
)) as line
from (
    select *
    from (
        select *, toString(repo_name) as spelling
        from github_events
        where event_type in {types:Array(String)} and repo_name in (select spelling from wanted)
    ) as named_rows
    inner join wanted using (spelling)
    where intDiv(toUInt32(file_time), 3600) between greatest(first_hour, born_hour) and least(last_hour, held_until)
) as wanted_rows
left join other_rows using (repository_number, number)
union all
select toJSONString(tuple(-1, groupArray(tuple(intDiv(toUInt32(file_time), 3600), thread_count)))) as line
from (
    select
        file_time,
        count() as thread_count
    from github_events
    where
        event_type in {thread_types:Array(String)}
        and file_time between toDateTime({from_hour:UInt32} * 3600) and toDateTime({to_hour:UInt32} * 3600)
    group by file_time
)
