{{ config(materialized='view') }}

select
    act_key,
    occurred_at,
    repository_key,
    repository,
    kind,
    context,
    artifact_key,
    source_key,
    source_login,
    target_key,
    target_login,
    outcome
from {{ ref('interactions') }}
where context = 'pull_request' and outcome = 'tie'
