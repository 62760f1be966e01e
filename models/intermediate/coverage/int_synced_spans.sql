with syncs as (
    select * from {{ source('github', 'syncs') }}
    -- A first sync that was cut off covers nothing.
    where synced_at is not null
),

first_items as (
    select
        repository_id,
        min(occurred_at) as occurred_at
    from {{ source('github', 'items') }}
    group by repository_id
),

-- A sync starts at the repository's creation, or at its first item if that is older, as an imported thread is.
starts as (
    select
        syncs.*,
        cast(least(syncs.created_at, coalesce(first_items.occurred_at, syncs.created_at)) as date) as first_day
    from syncs
    left join first_items on syncs.repository_id = first_items.repository_id
)

select
    'r' || cast(repository_id as string) as repository_key,
    {{ hour_number('cast(' ~ start_of('month', 'first_day') ~ ' as timestamp)') }} as first_hour,
    {{ hour_number('synced_at') }} - 1 as last_hour,
    synced_at,
    fork_count
from starts
