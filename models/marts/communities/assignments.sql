with from_api as (
    select
        case kind when 'assigned' then 'assignment' else 'review_request' end as kind,
        artifact_key,
        target_key,
        source_key,
        repository_key,
        occurred_at
    from {{ ref('gestures') }}
    where kind in ('assigned', 'review_requested') and source_key is not null and target_key is not null
),

-- Every event about a thread repeats its assignees and reviewers, and only an `assigned` event says who added one.
-- Otherwise the thread's author is taken to have done so.
from_archive as (
    select
        listings.kind,
        events.thread_key as artifact_key,
        'u' || cast(listings.user_id as string) as target_key,
        case when listings.is_actors_doing then events.actor_key end as source_key,
        events.repository_key,
        events.occurred_at
    from {{ ref('stg_gharchive__assignments') }} as listings
    inner join {{ ref('int_thread_events') }} as events on listings.record_key = events.record_key
    qualify row_number() over (
        partition by listings.kind, events.thread_key, listings.user_id
        order by listings.is_actors_doing desc, events.occurred_at asc, events.record_key asc
    ) = 1
)

select distinct * from from_api
union all
select
    from_archive.kind,
    from_archive.artifact_key,
    from_archive.target_key,
    coalesce(from_archive.source_key, artifacts.author_key) as source_key,
    from_archive.repository_key,
    from_archive.occurred_at
from from_archive
inner join {{ ref('artifacts') }} as artifacts on from_archive.artifact_key = artifacts.artifact_key
left join from_api
    on
        from_archive.kind = from_api.kind
        and from_archive.artifact_key = from_api.artifact_key
        and from_archive.target_key = from_api.target_key
where from_api.kind is null and coalesce(from_archive.source_key, artifacts.author_key) is not null
