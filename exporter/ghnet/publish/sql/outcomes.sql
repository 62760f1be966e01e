select
    repository_key,
    outcome,
    count(*) as acts
from interactions
where repository_key in unnest(@repository_keys) and cast(occurred_at as date) between @first_day and @last_day
group by repository_key, outcome
