with events as (
    select * from {{ ref('stg_gharchive__events') }}
    where listing_payload is not null
),

listed as (
    {% for kind, path in [
        ('assignment', 'issue.assignees'),
        ('assignment', 'pull_request.assignees'),
        ('review_request', 'pull_request.requested_reviewers'),
    ] %}
        select
            events.record_key,
            events.occurred_at,
            '{{ kind }}' as kind,
            {{ json_text('account', 'id') }} as listed_id,
            {{ json_text('account', 'login') }} as listed_login,
            false as is_newly_assigned
        from events
        cross join {{ json_items('events.listing_payload', path, 'account') }}
        union all
    {% endfor %}
    {% for path in ['issue.assignee', 'pull_request.assignee', 'assignee'] %}
        select
            record_key,
            occurred_at,
            'assignment' as kind,
            {{ json_text('listing_payload', path ~ '.id') }} as listed_id,
            {{ json_text('listing_payload', path ~ '.login') }} as listed_login,
            {{ "coalesce(action, '') = 'assigned'" if path == 'assignee' else 'false' }} as is_newly_assigned
        from events
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

typed as (
    select
        *,
        {{ to_integer('listed_id') }} as user_id
    from listed
)

select
    record_key,
    occurred_at,
    kind,
    user_id,
    min(listed_login) as login,
    {{ dbt.bool_or('is_newly_assigned') }} as is_actors_doing
from typed
where user_id is not null and listed_login != ''
group by record_key, occurred_at, kind, user_id
