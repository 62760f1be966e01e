select
    least(source_key, target_key) as source,
    greatest(source_key, target_key) as target,
    cast(sum(weight) as int64) as total
from daily_ties
where repository_key = {{ key }}
group by source, target
order by total desc, source asc, target asc
