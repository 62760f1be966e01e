with activity as (
    select
        project_key,
        count(*) as commits,
        cast(countif(strpos(parent_shas, ' ') > 0) as int64) as merge_commits,
        count(distinct author_key) as authors,
        min(committed_at) as first_commit_at,
        max(committed_at) as last_commit_at
    from {{ source('git', 'commits') }}
    group by project_key
)

select
    projects.project_key,
    -- Two folders may have one name.
    case
        when count(*) over (partition by lower(projects.name)) > 1 then projects.project_key else projects.name
    end as repository,
    case when projects.is_on_github then projects.name end as github_name,
    projects.outcome,
    projects.reason,
    projects.head_sha,
    projects.is_shallow,
    activity.commits,
    activity.merge_commits,
    activity.authors,
    activity.first_commit_at,
    activity.last_commit_at
from {{ source('git', 'projects') }} as projects
left join activity on projects.project_key = activity.project_key
