with repositories as (
    select * from {{ ref('graph_repositories') }}
),

from_api as (
    select
        repositories.repository_key,
        repositories.repository,
        {{ json_text('entry', 'name') }} as language,
        {{ to_integer(json_text('entry', 'bytes')) }} as bytes
    from repositories
    cross join {{ json_items('repositories.fetched_languages', '', 'entry') }}
),

-- Where the API was not asked, the latest event that names the main language gives it, without a size.
from_events as (
    select
        repositories.repository_key,
        repositories.repository,
        events.language,
        cast(null as int64) as bytes
    from {{ ref('int_events') }} as events
    inner join repositories on events.repository_key = repositories.repository_key
    where events.language is not null and repositories.fetched_languages is null
    qualify row_number() over (
        partition by repositories.repository_key order by events.occurred_at desc, events.language asc
    ) = 1
)

select * from from_api
union all
select * from from_events
