with ties as (
    select
        *,
        cast(occurred_at as date) as day,
        outcome = 'bot' as is_bot
    from {{ ref('interactions') }}
    where outcome in ('tie', 'bot') and repository_key is not null
)

select
    repository_key,
    day,
    source_key,
    target_key,
    kind,
    context,
    is_bot,
    count(*) as weight
from ties
group by repository_key, day, source_key, target_key, kind, context, is_bot
