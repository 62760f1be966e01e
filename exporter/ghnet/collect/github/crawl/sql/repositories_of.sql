-- Those with the most commits first, in case the budget ends.
with counts as (
    select
        *,
        sum(commits) over (partition by repository_id) as total
    from landing_github_commit_counts
    where list_name = 'commits' and user_id in {{ values_of(ids) }}
)

select
    repository_id,
    repository
from counts
qualify row_number() over (partition by repository_id order by fetched_at desc, repository asc) = 1
order by total desc, repository_id asc
