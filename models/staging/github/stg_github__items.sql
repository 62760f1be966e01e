{{ config(materialized='view') }}

-- GitHub shows every deleted account as `ghost`, so that name is nobody.
select
    *,
    'r' || cast(repository_id as string) as repository_key,
    case when actor_login != 'ghost' then 'u' || cast(actor_id as string) end as actor_key,
    case when subject_login != 'ghost' then 'u' || cast(subject_id as string) end as subject_key
from {{ source('github', 'items') }}
