{{ config(cluster_by=['repository_key']) }}

with days as (
    select
        *,
        {{ start_of('month', 'day') }} as month
    from {{ ref('fork_days') }}
),

months as (
    select
        repository_key,
        with_bots,
        month,
        sum(forks) over (partition by repository_key, with_bots, month) as forks,
        forks_total,
        is_counter_seen
    from days
    qualify row_number() over (partition by repository_key, with_bots, month order by day desc) = 1
)

select
    *,
    lead(month) over (partition by repository_key, with_bots order by month) as next_month
from months
