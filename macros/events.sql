{# Identifies a row of `archive_events` by a hash of its content, whichever file held it. #}
{% macro record_key() -%}
    {{ dbt.hash(joined_key([
        'event_id', 'event_type', epoch_seconds('occurred_at'), 'actor_id', 'actor_login',
        'repo_id', 'repo_name', 'repo_url', 'payload', 'other',
    ])) }}
{%- endmacro %}


{# The number of issue and pull request events in a JSON object of counts by event type. #}
{% macro count_thread_events(column) -%}
    ({% for event_type in [
        'IssuesEvent', 'IssueCommentEvent', 'PullRequestEvent', 'PullRequestReviewEvent', 'PullRequestReviewCommentEvent',
    ] -%}
        coalesce({{ to_integer(json_text(column, event_type)) }}, 0){{ ' + ' if not loop.last }}
    {%- endfor %})
{%- endmacro %}
