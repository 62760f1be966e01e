-- The contributors from whom a crawl goes on: those with the most commits first, in case the budget ends.
-- Bots are left out, because one may have committed to a hundred thousand repositories.
with counts as (
    select
        *,
        sum(commits) over (partition by user_id) as total,
        lower(login) in {{ values_of(listed_bots) }} as is_listed,
        case
            when lower(login) in {{ values_of(own_bots) }} then true
            when lower(login) in {{ values_of(own_people) }} and not is_app then false
        end as workspace_setting
    from landing_github_commit_counts
    where list_name = 'contributors' and repository_id in {{ values_of(ids) }} and login != 'ghost'
    qualify row_number() over (partition by user_id order by fetched_at desc, login asc) = 1
)

select
    user_id,
    login
from counts
where {{ bot_reason('workspace_setting', 'is_app', 'is_listed') }} is null
order by total desc, user_id asc
