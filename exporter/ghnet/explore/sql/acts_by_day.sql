select
    day,
    cast(sum(weight) as int64) as total
from daily_ties
where repository_key = {{ key }} and not is_bot
group by day
order by day
