with asked as (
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

-- Every event about a thread repeats its lists, and only an `assigned` event says who added a name.
listed as (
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

select distinct * from asked
union all
select
    listed.kind,
    listed.artifact_key,
    listed.target_key,
    coalesce(listed.source_key, artifacts.author_key) as source_key,
    listed.repository_key,
    listed.occurred_at
from listed
inner join {{ ref('artifacts') }} as artifacts on listed.artifact_key = artifacts.artifact_key
left join asked
    on listed.kind = asked.kind and listed.artifact_key = asked.artifact_key and listed.target_key = asked.target_key
where asked.kind is null and coalesce(listed.source_key, artifacts.author_key) is not null
