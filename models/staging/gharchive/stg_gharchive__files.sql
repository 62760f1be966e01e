{%- set thread_types = [
    'IssuesEvent', 'IssueCommentEvent', 'PullRequestEvent', 'PullRequestReviewEvent', 'PullRequestReviewCommentEvent',
] -%}

with receipts as (
    select * from {{ source('gharchive', 'receipts') }}
),

final as (
    select
        file_key,
        file_name,
        fingerprint,
        scope_key,
        -- Most files before 2015 are named in Pacific time, but not all: their events tell which.
        case
            when
                extract(year from named_hour) < 2015
                and {{ hour_number('last_event_at') }} - {{ hour_number('named_hour') }} >= 4
                then {{ from_time_zone('named_hour', 'America/Los_Angeles') }}
            else named_hour
        end as hour_at,
        first_event_at,
        last_event_at,
        events_read,
        {% for event_type in thread_types -%}
            coalesce({{ to_integer(json_text('events_by_type', event_type)) }}, 0){{ ' +' if not loop.last }}
        {% endfor %} as thread_events,
        repositories_seen,
        records_lost
    from receipts
)

select * from final
