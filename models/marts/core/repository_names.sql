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
