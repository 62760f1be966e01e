{{ config(materialized='view') }}

select
    *,
    repository_key || case kind when 'commit' then '@' when 'thread' then '#' end || reference as artifact_key,
    -- `web-flow` is the website's own account, and wrote nothing.
    case
        when kind != 'repository' and name not in ('ghost', 'web-flow') then 'u' || cast(github_id as string)
    end as author_key,
    outcome != 'try_again' as is_settled
from {{ source('github', 'lookups') }}
