with events as (
    select
        repository_key,
        occurred_at,
        true as is_fork,
        is_bot,
        cast(null as int64) as fork_counter
    from {{ ref('events') }}
    where event_type = 'ForkEvent'
    union all
    select
        repository_key,
        occurred_at,
        false as is_fork,
        false as is_bot,
        fork_counter
    from {{ ref('int_events') }}
    where fork_counter is not null and repository_key is not null
    union all
    select
        repository_key,
        synced_at as occurred_at,
        false as is_fork,
        false as is_bot,
        fork_count as fork_counter
    from {{ ref('int_synced_spans') }}
),

-- A bot's event shows the counter as well as anyone's. A counter includes the forks of its own second.
moments as (
    select
        events.repository_key,
        variants.with_bots,
        events.occurred_at,
        countif(events.is_fork and (variants.with_bots or not events.is_bot)) as forks,
        max(events.fork_counter) as fork_counter
    from events
    cross join {{ booleans('with_bots') }} as variants
    group by events.repository_key, variants.with_bots, events.occurred_at
),

-- Each sighting of the counter starts a run.
runs as (
    select
        *,
        count(fork_counter) over (partition by repository_key, with_bots order by occurred_at) as run_number
    from moments
),

totals as (
    select
        *,
        cast(occurred_at as date) as day,
        sum(coalesce(fork_counter, forks))
            over (partition by repository_key, with_bots, run_number order by occurred_at) as forks_total
    from runs
)

select
    repository_key,
    with_bots,
    day,
    cast(sum(forks) over (partition by repository_key, with_bots, day) as int64) as forks,
    cast(forks_total as int64) as forks_total,
    run_number > 0 as is_counter_seen
from totals
qualify row_number() over (partition by repository_key, with_bots, day order by occurred_at desc) = 1
