{{ config(materialized='view') }}

with names as (
    select * from {{ ref('int_names') }}
),

repositories as (
    select * from {{ ref('repositories') }}
)

select
    repositories.repository_key,
    names.name_key,
    names.is_latest
from names
inner join repositories on names.entity_key = repositories.repository_key
union all
select
    repository_key,
    name_key,
    true as is_latest
from {{ ref('int_history_repositories') }}
where is_unseen
union all
-- The user has said that the repository had these, and no other is known by them.
select distinct
    repositories.repository_key,
    reads.name as name_key,
    cast(null as bool) as is_latest
from {{ ref('stg_clickhouse__reads') }} as reads
inner join names on reads.repository = names.name_key
inner join repositories on names.entity_key = repositories.repository_key
left join names as seen on reads.name = seen.name_key
where seen.name_key is null
