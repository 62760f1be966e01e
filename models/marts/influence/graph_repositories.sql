with fetched as (
    select
        *,
        'r' || cast(repository_id as string) as repository_key
    from {{ source('github', 'repositories') }}
    qualify row_number() over (partition by repository_id order by fetched_at desc, facts_key asc) = 1
)

select
    coalesce(loaded.repository_key, fetched.repository_key) as repository_key,
    coalesce(loaded.repository, fetched.repository) as repository,
    fetched.repository as fetched_name,
    'u' || cast(fetched.owner_id as string) as fetched_owner_key,
    fetched.languages as fetched_languages
from {{ ref('repositories') }} as loaded
full outer join fetched on loaded.repository_key = fetched.repository_key
