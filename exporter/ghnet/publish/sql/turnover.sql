with links as (
    {{ part('publish/sql/parts/links') }}
),

node_signs as (
    {{ part('publish/sql/parts/node_signs') }}
),

networks as (
    select distinct {{ "'combined'" if combine else 'repository_key' }} as network_key from repositories
    where repository_key in {{ values_of(repository_keys) }}
),

waves as (
    select
        networks.network_key,
        wave
    from networks
    cross join {{ integers(0, last_wave, 'wave') }}
),

{% if nodes == 'artifacts' %}
    shared_people as (
        {{ part('publish/sql/parts/shared_people') }}
    ),
{% endif %}

pairs as (
    {{ tie_weights('shared_people' if nodes == 'artifacts' else 'links', ['network_key', 'wave'], not is_symmetric) }}
),

-- In a two-mode network the actors are the people.
actor_signs as (
    select * from node_signs
    where {{ 'is_artifact' if nodes == 'artifacts' else 'not is_artifact' }}
),

actors as (
    {{ presence_of('actor_signs', ['network_key'], 0, last_wave, cumulative) }}
),

turnover as (
    {{ turnover_of('waves', 'pairs', 'actors', ['network_key'], cumulative) }}
)

select * from turnover
order by network_key, wave
