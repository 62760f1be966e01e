{{ config(materialized='view') }}

select
    commits.*,
    repositories.repository_key,
    coalesce(overrides.same_as, commits.address_key) as identity_key,
    commits.is_mapped or overrides.same_as is not null as is_alias,
    -- A clock that was never set says 1970.
    coalesce(commits.authored_at between timestamp '1971-01-01' and repositories.read_at, false) as is_dated,
    coalesce(commits.committed_at between timestamp '1971-01-01' and repositories.read_at, false) as is_commit_dated
from {{ source('history', 'commits') }} as commits
inner join {{ ref('int_history_repositories') }} as repositories on commits.name_key = repositories.name_key
left join {{ source('workspace', 'identity_overrides') }} as overrides on commits.address_key = overrides.address_key
