{{ config(materialized='view') }}

with threads as (
    select threads.*
    from {{ ref('threads') }} as threads
    left join {{ ref('people') }} as authors on threads.author_key = authors.person_key
    where not coalesce(authors.is_bot, false)
)

{% for wait, ends_at, counts_at in [
    ('first_response', 'first_response_at', 'opened_at'), ('merge', 'merged_at', 'merged_at'),
] %}
    select
        repository_key,
        artifact_key,
        '{{ wait }}' as wait,
        {{ counts_at }} as counts_at,
        {{ epoch_seconds(ends_at) }} - {{ epoch_seconds('opened_at') }} as seconds
    from threads
    where {{ ends_at }} >= opened_at
    {{ 'union all' if not loop.last }}
{% endfor %}
