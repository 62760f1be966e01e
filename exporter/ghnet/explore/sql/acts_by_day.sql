select
    cast(occurred_at as date) as day,
    count(*) as total
from tie_acts
where repository_key = {{ key }} and rule = {{ rule }} and not is_bot
group by day
order by day
