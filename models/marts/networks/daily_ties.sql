{{ config(partition_by=monthly_partitions('day', 'date'), cluster_by=['repository_key']) }}

with acts as (
    select
        *,
        cast(occurred_at as date) as day
    from {{ ref('tie_acts') }}
    where rule = 'author'
),

ties as (
    {{ tie_weights('acts', ['repository_key', 'day', 'kind', 'context', 'is_bot'], is_directed=true) }}
)

select
    repository_key,
    day,
    source_key,
    target_key,
    kind,
    context,
    is_bot,
    weight
from ties
