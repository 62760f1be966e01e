{{ config(cluster_by=['basis', 'repository_key']) }}

with counted as (
    select
        'commits' as basis,
        person_key,
        repository_key,
        commits as contribution_count,
        cast(null as timestamp) as first_at,
        cast(null as timestamp) as last_at
    from {{ ref('int_commit_counts') }}
    union all
    select
        'activity' as basis,
        person_key,
        repository_key,
        count(*) as contribution_count,
        min(occurred_at) as first_at,
        max(occurred_at) as last_at
    from {{ ref('contribution_acts') }}
    group by person_key, repository_key
)

select
    counted.basis,
    counted.person_key,
    people.login,
    counted.repository_key,
    repositories.repository,
    counted.contribution_count,
    counted.first_at,
    counted.last_at,
    people.is_bot
from counted
inner join {{ ref('people') }} as people on counted.person_key = people.person_key
inner join {{ ref('graph_repositories') }} as repositories on counted.repository_key = repositories.repository_key
