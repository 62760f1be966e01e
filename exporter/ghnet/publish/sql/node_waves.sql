with links as (
    {{ part('publish/sql/parts/links') }}
),

node_signs as (
    {{ part('publish/sql/parts/node_signs') }}
),

presence as (
    {{ presence_of('node_signs', ['network_key'], 0, last_wave, cumulative) }}
)

select
    node_signs.network_key,
    node_signs.node_key,
    coalesce(people.login, artifacts.label) as label,
    coalesce(people.is_bot, false) as is_bot,
    artifacts.context,
    presence.first_wave,
    presence.last_wave,
    node_signs.wave,
    {{ epoch_seconds('node_signs.first_at') }} as first_second,
    node_signs.events,
    node_signs.pull_requests
from node_signs
inner join presence on node_signs.network_key = presence.network_key and node_signs.node_key = presence.node_key
left join people on node_signs.node_key = people.person_key
left join artifacts on node_signs.node_key = artifacts.artifact_key
order by node_signs.network_key, node_signs.node_key, node_signs.wave
