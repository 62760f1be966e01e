-- Shaped as ties.sql. The weight is the number of people whom two artifacts share.
with links as (
    {{ part('publish/sql/parts/links') }}
),

shared_people as (
    {{ part('publish/sql/parts/shared_people') }}
),

ties as (
    {{ tie_weights('shared_people', ['network_key', 'wave'], is_directed=true) }}
)

select
    *,
    0 as weight_commit,
    0 as weight_pull_request,
    0 as weight_issue,
    0 as commits,
    0 as pull_requests,
    0 as issues,
    0 as wrote
from ties
order by network_key, wave, source_key, target_key
