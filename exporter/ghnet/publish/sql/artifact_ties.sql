-- Shaped as ties.sql. The weight is the number of people whom two artifacts share.
with memberships as (
    {% include 'publish/sql/parts/memberships.sql' %}
),

pairs as (
    select
        one.network_key,
        greatest(one.wave, another.wave) as wave,
        one.artifact_key as from_key,
        another.artifact_key as to_key
    from memberships as one
    inner join memberships as another
        on
            one.network_key = another.network_key
            and one.window_number = another.window_number
            and one.source_key = another.source_key
            and one.artifact_key < another.artifact_key
)

select
    network_key,
    wave,
    from_key,
    to_key,
    count(*) as weight,
    0 as weight_commit,
    0 as weight_pull_request,
    0 as weight_issue,
    0 as commits,
    0 as pull_requests,
    0 as issues,
    0 as wrote
from pairs
group by network_key, wave, from_key, to_key
order by network_key, wave, from_key, to_key
