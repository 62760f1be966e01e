select
    project_key,
    name,
    is_on_github,
    outcome,
    reason,
    head_sha,
    is_shallow,
    recipe
from landing_git_projects
order by project_key
