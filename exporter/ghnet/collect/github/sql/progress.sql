select
    repository_id,
    created_at,
    fork_count,
    synced_at,
    cursors
from landing_github_syncs
where repository_id = {{ repository_id }}
