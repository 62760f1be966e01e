with ties as (
    select
        daily_ties.repository_key,
        calendar.month_start as wave_start,
        daily_ties.context,
        daily_ties.weight,
        least(daily_ties.source_key, daily_ties.target_key) as from_key,
        greatest(daily_ties.source_key, daily_ties.target_key) as to_key
    from daily_ties
    inner join calendar on daily_ties.day = calendar.day
    where
        daily_ties.repository_key in unnest(@repository_keys)
        and daily_ties.day between @first_day and @last_day
        and (@bots or not daily_ties.is_bot)
)

select
    repository_key,
    wave_start,
    from_key,
    to_key,
    sum(weight) as weight,
    sum(case when context = 'commit' then weight else 0 end) as weight_commit,
    sum(case when context = 'pull_request' then weight else 0 end) as weight_pull_request,
    sum(case when context = 'issue' then weight else 0 end) as weight_issue
from ties
group by repository_key, wave_start, from_key, to_key
order by repository_key, wave_start, from_key, to_key
