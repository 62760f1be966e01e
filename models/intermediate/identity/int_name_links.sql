with creations as (
    select
        repository_id,
        coalesce(
            repository_created_at, case when event_type = 'CreateEvent' and ref_type = 'repository' then occurred_at end
        ) as created_at
    from {{ ref('stg_gharchive__events') }}
    union all
    select
        github_id as repository_id,
        created_at
    from {{ ref('stg_github__lookups') }}
),

creation_times as (
    select
        repository_id,
        min(created_at) as created_at
    from creations
    where created_at is not null
    group by repository_id
),

names_without_ids as (
    select distinct
        entity,
        name,
        lower(name) as name_key,
        seen_at
    from {{ ref('int_name_sightings') }}
    where github_id is null
),

identified as (
    select distinct
        entity,
        lower(name) as name_key,
        github_id,
        seen_at
    from {{ ref('int_name_sightings') }}
    where github_id is not null and lower(name) in (select names_without_ids.name_key from names_without_ids)
),

-- A tenure is an unbroken run of one id under a name. Comparing with tenures, not sightings, keeps the join small.
in_tenures as (
    select
        *,
        row_number() over (partition by entity, name_key order by seen_at, github_id)
        - row_number() over (partition by entity, name_key, github_id order by seen_at) as tenure_number
    from identified
),

tenures as (
    select
        in_tenures.entity,
        in_tenures.name_key,
        in_tenures.github_id,
        min({{ epoch_seconds('in_tenures.seen_at') }}) as first_second,
        max({{ epoch_seconds('in_tenures.seen_at') }}) as last_second,
        min(coalesce({{ epoch_seconds('creation_times.created_at') }}, 0)) as created_second
    from in_tenures
    left join creation_times on in_tenures.entity = 'repository' and in_tenures.github_id = creation_times.repository_id
    group by in_tenures.entity, in_tenures.name_key, in_tenures.github_id, in_tenures.tenure_number
),

nearest as (
    select
        names_without_ids.*,
        tenures.github_id
    from names_without_ids
    left join tenures
        on
            names_without_ids.entity = tenures.entity
            and names_without_ids.name_key = tenures.name_key
            and {{ epoch_seconds('names_without_ids.seen_at') }} >= tenures.created_second
    qualify row_number() over (
        partition by names_without_ids.entity, names_without_ids.name, names_without_ids.seen_at
        order by
            greatest(
                tenures.first_second - {{ epoch_seconds('names_without_ids.seen_at') }},
                {{ epoch_seconds('names_without_ids.seen_at') }} - tenures.last_second,
                0
            ),
            tenures.github_id
    ) = 1
)

select
    entity,
    name,
    seen_at,
    github_id,
    case entity
        when 'person' then coalesce('u' || cast(github_id as string), 'login:' || name_key)
        else coalesce('r' || cast(github_id as string), 'name:' || name_key)
    end as entity_key
from nearest
