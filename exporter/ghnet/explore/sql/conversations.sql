select
    least(source_key, target_key) as source,
    greatest(source_key, target_key) as target,
    cast(sum(weight) as int64) as weight,
    'acts' as kind
from daily_ties
where
    {{ key }} in (source_key, target_key)
    and not is_bot
group by source, target
order by weight desc
