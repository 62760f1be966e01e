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


{# The seconds by which two records of one happening may differ in their times. #}
{% macro clock_slack() %}{{ return(120) }}{% endmacro %}


{# A text that sorts records by their time, and within a second by their event id. #}
{% macro sighting_order(timestamp, event_id) -%}
    lpad(cast({{ epoch_seconds(timestamp) }} as string), 11, '0') || lpad(coalesce({{ event_id }}, ''), 13, '0')
{%- endmacro %}


{# An aggregate: the last text that is not NULL by a `sighting_order`, or with `min` the first. Ties go by the text. #}
{% macro as_seen(text, order, extreme='max') -%}
    substr({{ extreme }}({{ order }} || {{ text }}), 25)
{%- endmacro %}
