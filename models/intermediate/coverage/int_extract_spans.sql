with extracts as (
    select * from {{ ref('int_file_spans') }}
    where is_extract
),

records as (
    select
        events.*,
        case when events.repo_id is null then {{ record_key() }} end as record_key
    from {{ ref('archive_events') }} as events
    inner join extracts on events.file_key = extracts.file_key
),

-- A record with a repository id gives its own key. For the others, `int_events` has worked out the repository.
keyed as (
    select
        file_key,
        'r' || cast(repo_id as string) as repository_key,
        occurred_at
    from records
    where repo_id is not null
    union all
    select
        records.file_key,
        events.repository_key,
        records.occurred_at
    from records
    inner join {{ ref('int_events') }} as events on records.record_key = events.record_key
    where events.repository_key is not null
)

select
    file_key,
    repository_key,
    {{ hour_number('min(occurred_at)') }} as first_hour,
    {{ hour_number('max(occurred_at)') }} as last_hour
from keyed
group by file_key, repository_key
