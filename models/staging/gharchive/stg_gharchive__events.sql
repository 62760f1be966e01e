{%- set payload_paths = [
    'action', 'actor', 'repo', 'number', 'commit', 'comment_id', 'issue_id', 'ref_type',
    'head', 'forkee', 'forkee.id', 'pull_request.base.repo.forks',
    'comment.id', 'comment.commit_id', 'comment.pull_request_review_id', 'comment.pull_request_url',
    'comment.in_reply_to_id',
    'comment.user.id', 'comment.user.login', 'review.id', 'review.state', 'member', 'member.id', 'member.login',
    'issue', 'issue.id', 'issue.number', 'issue.pull_request.html_url',
    'issue.user.id', 'issue.user.login', 'issue.user.type',
    'pull_request.number', 'pull_request.issue_id', 'pull_request.base.repo.id', 'pull_request.base.repo.created_at',
    'pull_request.user.id', 'pull_request.user.login', 'pull_request.user.type',
    'pull_request.merged_by.id', 'pull_request.merged_by.login', 'target.id', 'target.login',
    'pull_request.base.repo.language', 'forkee.language',
] -%}
{%- set other_paths = [
    'url', 'repository.owner', 'repository.created_at', 'repository.forks', 'repository.language',
] -%}

with records as (
    select distinct
        event_id,
        event_type,
        occurred_at,
        actor_id,
        actor_login,
        repo_id,
        repo_name,
        repo_url,
        payload,
        other
    from {{ ref('archive_events') }}
),

parsed as (
    select
        *,
        {{ json_struct('payload', payload_paths) }} as p,
        {{ json_struct('other', other_paths) }} as o
    from records
),

-- Eras overlap, so each field is looked for in every place it has lived, whatever the date.
final as (
    select
        {{ record_key() }} as record_key,
        event_id,
        event_type,
        occurred_at,
        p.action,

        actor_id,
        coalesce(nullif(actor_login, ''), nullif(p.actor, '')) as actor_login,
        nullif(p.actor, '') as actor_former_login,

        coalesce(repo_id, {{ to_integer('p.pull_request__base__repo__id') }}) as repository_id,
        {{ repository_name('repo_name', 'repo_url', 'o.repository__owner', 'p.repo', 'event_type', 'o.url') }}
            as repository_name,
        case when p.repo like '_%/_%' then p.repo end as repository_former_name,
        coalesce(
            {{ parse_instant('coalesce(o.repository__created_at, p.pull_request__base__repo__created_at)') }},
            case when event_type = 'CreateEvent' and p.ref_type = 'repository' then occurred_at end
        ) as repository_created_at,
        {{ to_integer('coalesce(o.repository__forks, p.pull_request__base__repo__forks)') }} as fork_counter,
        {{ to_integer('coalesce(p.forkee__id, p.forkee)') }} as fork_id,
        nullif(coalesce(o.repository__language, p.pull_request__base__repo__language, p.forkee__language), '')
            as language,
        p.head as head_sha,
        p.ref_type,

        case when event_type like 'Issue%' or event_type like 'PullRequest%' then coalesce(
            {{ to_integer('coalesce(p.issue__number, p.number, p.pull_request__number)') }},
            {{ to_integer(regexp_group('o.url', 'github.com/[^/]+/[^/]+/(?:issues|pull)/([0-9]+)')) }},
            {{ to_integer(regexp_group('p.comment__pull_request_url', '/pulls/([0-9]+)$')) }}
        ) end as thread_number,
        {{ to_integer('coalesce(p.issue__id, p.issue, p.issue_id, p.pull_request__issue_id)') }} as issue_id,
        (
            event_type like 'PullRequest%'
            or p.issue__pull_request__html_url is not null
            or {{ regexp_group('o.url', 'github.com/[^/]+/[^/]+/(pull)/[0-9]') }} is not null
        ) as is_on_pull_request,
        {{ to_integer('coalesce(p.issue__user__id, p.pull_request__user__id)') }} as author_id,
        nullif(coalesce(p.issue__user__login, p.pull_request__user__login), '') as author_login,
        coalesce(p.issue__user__type, p.pull_request__user__type, '') = 'Bot' as is_author_app,

        {{ to_integer('coalesce(p.comment__id, p.comment_id)') }} as comment_id,
        {{ to_integer('coalesce(p.review__id, p.comment__pull_request_review_id)') }} as review_id,
        {{ to_integer('p.comment__in_reply_to_id') }} as reply_to_id,
        lower(p.review__state) as review_state,
        case when event_type = 'CommitCommentEvent' then coalesce(p.comment__commit_id, p.commit) end as commit_sha,

        {{ to_integer('coalesce(p.comment__user__id, p.pull_request__merged_by__id, p.member__id, p.target__id)') }}
            as named_id,
        coalesce(
            p.comment__user__login, p.pull_request__merged_by__login, p.member__login, p.member, p.target__login
        ) as named_login,
        -- The only arrays that are landed are of assignees and reviewers. Few payloads have any.
        case when strpos(payload, '"assignee":{') > 0 or strpos(payload, '[{') > 0 then payload end as listing_payload
    from parsed
)

select * from final
