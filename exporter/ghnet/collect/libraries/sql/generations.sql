select
    commit_sha,
    generation
from landing_git_commits
where project_key = {{ project_key }}
