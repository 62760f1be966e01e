with counted as (
    select
        repository_key,
        count(*) as tie_count
    from daily_ties
    where not is_bot
    group by repository_key
)

select
    repositories.repository_key,
    repositories.repository
from repositories
left join counted on repositories.repository_key = counted.repository_key
order by repositories.is_asked desc, coalesce(counted.tie_count, 0) desc, repositories.repository_key asc
limit 1
