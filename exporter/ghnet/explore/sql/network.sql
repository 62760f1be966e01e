with acts as (
    select * from tie_acts
    where repository_key = {{ key }} and rule = 'author' and not is_bot
),

ties as (
    {{ tie_weights('acts', [], is_directed=false) | indent }}
)

select
    source_key as source,
    target_key as target,
    weight,
    'author' as kind,
    false as directed
from ties
order by weight desc
