with sightings as (
    select * from {{ ref('int_name_sightings') }}
),

creations as (
    select
        repository_id,
        repository_created_at as created_at
    from {{ ref('stg_gharchive__events') }}
    union all
    select
        github_id as repository_id,
        created_at
    from {{ ref('stg_github__lookups') }}
),

births as (
    select
        repository_id,
        min(created_at) as created_at
    from creations
    where created_at is not null
    group by repository_id
),

bare as (
    select distinct
        entity,
        name,
        lower(name) as name_key,
        seen_at
    from sightings
    where github_id is null
),

identified as (
    select distinct
        entity,
        lower(name) as name_key,
        github_id,
        seen_at
    from sightings
    where github_id is not null and lower(name) in (select bare.name_key from bare)
),

-- A tenure is an unbroken run of one id under a name. Comparing with tenures, not sightings, keeps the join small.
numbered as (
    select
        *,
        row_number() over (partition by entity, name_key order by seen_at, github_id)
        - row_number() over (partition by entity, name_key, github_id order by seen_at) as tenure_number
    from identified
),

tenures as (
    select
        numbered.entity,
        numbered.name_key,
        numbered.github_id,
        min({{ epoch_seconds('numbered.seen_at') }}) as first_second,
        max({{ epoch_seconds('numbered.seen_at') }}) as last_second,
        min(coalesce({{ epoch_seconds('births.created_at') }}, 0)) as born_second
    from numbered
    left join births on numbered.entity = 'repository' and numbered.github_id = births.repository_id
    group by numbered.entity, numbered.name_key, numbered.github_id, numbered.tenure_number
),

nearest as (
    select
        bare.*,
        tenures.github_id
    from bare
    left join tenures
        on
            bare.entity = tenures.entity
            and bare.name_key = tenures.name_key
            and {{ epoch_seconds('bare.seen_at') }} >= tenures.born_second
    qualify row_number() over (
        partition by bare.entity, bare.name, bare.seen_at
        order by
            greatest(
                tenures.first_second - {{ epoch_seconds('bare.seen_at') }},
                {{ epoch_seconds('bare.seen_at') }} - tenures.last_second,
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
