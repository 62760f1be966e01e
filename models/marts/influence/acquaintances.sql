-- A view, since it is quadratic: a repository of 10,000 people alone makes 100 million rows.
{{ config(materialized='view') }}

with contributions as (
    select * from {{ ref('contributions') }}
    where not is_bot
)

select
    sources.basis,
    sources.person_key as source_key,
    sources.login as source_login,
    targets.person_key as target_key,
    targets.login as target_login,
    cast(sum(targets.contribution_count) as int64) as weight,
    count(*) as repository_count
from contributions as sources
inner join contributions as targets on sources.basis = targets.basis and sources.repository_key = targets.repository_key
where sources.person_key != targets.person_key
group by sources.basis, sources.person_key, sources.login, targets.person_key, targets.login
