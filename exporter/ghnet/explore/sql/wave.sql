select
    least(source_key, target_key) as source,
    greatest(source_key, target_key) as target,
    cast(sum(weight) as int64) as weight,
    'acts' as kind
from daily_ties
where
    repository_key = {{ key }}
    and day between {{ first_day }} and {{ last_day }}
    and context in {{ values_of(contexts) }}
    and is_bot in {{ values_of(bots) }}
group by source, target
order by weight desc
