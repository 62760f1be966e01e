{{ config(materialized='view') }}

select
    commits.*,
    repositories.repository_key,
    coalesce(overrides.same_as, commits.address_key) as identity_key,
    commits.is_mapped or overrides.same_as is not null as is_alias,
    -- A clock that was never set says 1970.
    {% for time, name in [('authored_at', 'is_dated'), ('committed_at', 'is_commit_dated')] %}
        coalesce(commits.{{ time }} between timestamp '1971-01-01 00:00:00' and repositories.read_at, false)
            as {{ name }}{{ ',' if not loop.last }}
    {% endfor %}
from {{ source('history', 'commits') }} as commits
inner join {{ ref('int_history_repositories') }} as repositories on commits.name_key = repositories.name_key
left join {{ source('workspace', 'identity_overrides') }} as overrides on commits.address_key = overrides.address_key
