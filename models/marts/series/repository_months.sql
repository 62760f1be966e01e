{{ config(materialized='view') }}

select
    repository_key,
    repository,
    month,
    forks,
    forks_total,
    members,
    members_total,
    pull_requesters,
    committers,
    collaborators_added,
    stargazers,
    coverage,
    counter_seen
from {{ ref('int_repository_months') }}
where not with_bots
