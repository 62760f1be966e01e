{{ config(materialized='view') }}

with repositories as (
    select * from {{ ref('repositories') }}
),

-- The study's own names count even if no event has them: a study must not turn into one of everything else.
requests as (
    select repository_key as request from repositories
    where is_asked
    union all
    select name_key as request from {{ source('workspace', 'study_repositories') }}
),

counted as (
    select count(*) as request_count from requests
)

select
    repositories.repository_key,
    repositories.repository,
    repositories.is_asked
from repositories
cross join counted
where repositories.is_asked or counted.request_count = 0
