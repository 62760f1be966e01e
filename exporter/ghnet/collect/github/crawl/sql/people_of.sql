-- Those with the most commits first, in case the budget ends.
with counts as (
    select
        *,
        sum(commits) over (partition by user_id) as total
    from landing_github_commit_counts
    where list_name = 'contributors' and repository_id in {{ values_of(ids) }} and not is_app and login != 'ghost'
)

select
    user_id,
    login
from counts
qualify row_number() over (partition by user_id order by fetched_at desc, login asc) = 1
order by total desc, user_id asc
