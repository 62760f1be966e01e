{{ config(cluster_by=['repository_key']) }}

with relations as (
    select
        relation_key,
        kind,
        source_key,
        target_key,
        repository_key,
        artifact_key,
        max(repository) as repository,
        count(*) as acts,
        min(occurred_at) as first_at,
        max(occurred_at) as last_at
    from {{ ref('relation_acts') }}
    group by relation_key, kind, source_key, target_key, repository_key, artifact_key
),

weights as (
    select
        defaults.kind,
        coalesce(overrides.weight, defaults.weight) as weight
    from {{ ref('relation_weights') }} as defaults
    left join {{ source('workspace', 'weight_overrides') }} as overrides on defaults.kind = overrides.kind
),

people as (
    select * from {{ ref('people') }}
)

-- Both ends must be in `people`. People follow and star far beyond a study, and those accounts are not part of it.
select
    relations.relation_key,
    relations.kind,
    relations.source_key,
    sources.login as source_login,
    relations.target_key,
    targets.login as target_login,
    weights.weight,
    relations.repository_key,
    coalesce(repositories.repository, relations.repository) as repository,
    relations.artifact_key,
    relations.acts,
    relations.first_at,
    relations.last_at,
    sources.is_bot or targets.is_bot as is_bot
from relations
inner join weights on relations.kind = weights.kind
inner join people as sources on relations.source_key = sources.person_key
inner join people as targets on relations.target_key = targets.person_key
left join {{ ref('graph_repositories') }} as repositories on relations.repository_key = repositories.repository_key
