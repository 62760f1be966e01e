{{ config(cluster_by=['repository_key']) }}

{#- A hole in what is loaded ends the watch on a person only if it is longer than this. -#}
{%- set hole_seconds = 7 * 86400 %}

with contributions as (
    select * from {{ ref('int_distinct_events') }}
    where is_contribution and actor_key is not null
),

worked as (
    select
        repository_key,
        actor_key as person_key,
        min(occurred_at) as first_at,
        max(occurred_at) as last_at,
        count(*) as contributions,
        nullif({{ as_seen("coalesce(artifact_key, '')", sighting_order('occurred_at', 'event_id'), 'min') }}, '')
            as first_artifact_key
    from contributions
    group by repository_key, actor_key
),

-- Someone who never opened a thread starts with their first contribution, and its thread.
started as (
    select
        worked.*,
        repositories.repository,
        repositories.coverage_key,
        threads.number as first_thread_number,
        threads.opened_at as first_thread_at,
        threads.is_answered,
        ({{ epoch_seconds('threads.first_response_at') }} - {{ epoch_seconds('threads.opened_at') }}) / 3600
            as hours_to_first_response,
        coalesce(threads.artifact_key, worked.first_artifact_key) as start_key,
        greatest(coalesce(threads.opened_at, worked.first_at), worked.first_at) as started_at
    from worked
    inner join {{ ref('repositories') }} as repositories on worked.repository_key = repositories.repository_key
    left join {{ ref('threads') }} as threads
        on
            worked.repository_key = threads.repository_key and worked.person_key = threads.author_key
            and threads.is_first_thread
),

returned as (
    select
        started.repository_key,
        started.person_key,
        min(contributions.occurred_at) as returned_at
    from started
    inner join contributions
        on started.repository_key = contributions.repository_key and started.person_key = contributions.actor_key
    where
        cast(contributions.occurred_at as date) > cast(started.started_at as date)
        and coalesce(contributions.artifact_key != started.start_key, true)
    group by started.repository_key, started.person_key
),

-- A watch runs to the end of a run of hours that no other follows soon, and takes over from the watch before.
watch_ends as (
    select
        coverage_key,
        end_second
    from {{ ref('coverage_runs') }}
    qualify coalesce(
        lead(start_second) over (partition by coverage_key order by start_second) - end_second > {{ hole_seconds }},
        true
    )
),

watches as (
    select
        *,
        coalesce(lag(end_second) over (partition by coverage_key order by end_second), 0) as from_second
    from watch_ends
),

watched as (
    select
        started.*,
        returned.returned_at,
        {{ epoch_seconds('started.started_at') }} as start_second,
        {{ epoch_seconds('returned.returned_at') }} as return_second,
        {% for name, moment in [('first', 'started.started_at'), ('last', 'started.last_at')] %}
            coalesce({{ name }}_watch.end_second, {{ epoch_seconds(moment) }}) as {{ name }}_watch_end,
        {% endfor %}
        {{ epoch_seconds('started.first_at') }} as first_second
    from started
    left join returned on {{ same_keys('started', 'returned', ['repository_key', 'person_key']) }}
    {% for name, moment in [('first', 'started.started_at'), ('last', 'started.last_at')] %}
        left join watches as {{ name }}_watch
            on
                started.coverage_key = {{ name }}_watch.coverage_key
                and {{ epoch_seconds(moment) }} between {{ name }}_watch.from_second and {{ name }}_watch.end_second - 1
    {% endfor %}
),

maintainers as (
    {{ maintainers() }}
)

select
    watched.repository_key,
    watched.repository,
    watched.person_key,
    people.login,
    watched.first_at,
    watched.last_at,
    watched.contributions,
    watched.first_thread_number,
    watched.hours_to_first_response,
    watched.returned_at,
    {{ from_epoch_seconds('watched.last_watch_end') }} as observed_until,
    watched.first_thread_at,
    watched.is_answered,
    coalesce(watched.return_second <= watched.first_watch_end, false) as has_returned,
    (least(coalesce(watched.return_second, watched.first_watch_end), watched.first_watch_end) - watched.start_second)
    / 86400 as days_to_return,
    greatest(watched.first_second - spans.first_hour * 3600, 0) / 86400 as days_loaded_before,
    maintainers.maintainer_since
from watched
inner join {{ ref('people') }} as people on watched.person_key = people.person_key
left join {{ ref('coverage_spans') }} as spans on watched.coverage_key = spans.coverage_key
left join maintainers on {{ same_keys('watched', 'maintainers', ['repository_key', 'person_key']) }}
where not people.is_bot
