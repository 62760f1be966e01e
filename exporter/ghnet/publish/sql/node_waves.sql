-- One row per node and wave in which it has a tie or did anything itself. Wave -1 is all earlier history.
with links as (
    {% include 'publish/sql/parts/links.sql' %}
),

wave_days as (
    {% include 'publish/sql/parts/wave_days.sql' %}
),

ends as (
    select
        network_key,
        source_key as node_key,
        wave,
        occurred_at,
        0 as events
    from links
    where {{ nodes }} != 'artifacts'
    union all
    select
        network_key,
        target_key as node_key,
        wave,
        occurred_at,
        case when {{ nodes }} = 'developers' then 0 else 1 end as events
    from links
),

signs as (
    select
        *,
        true as is_tied,
        0 as pull_requests
    from ends
    union all
    select
        case when {{ combine }} then 'combined' else events.repository_key end as network_key,
        events.actor_key as node_key,
        wave_days.wave,
        events.occurred_at,
        1 as events,
        false as is_tied,
        case when events.event_type = 'PullRequestEvent' and events.action = 'opened' then 1 else 0 end as pull_requests
    from events
    inner join wave_days on cast(events.occurred_at as date) = wave_days.day
    where events.repository_key in {{ values_of(repository_keys) }} and events.is_contribution
),

waves as (
    select
        network_key,
        node_key,
        wave,
        min(occurred_at) as first_at,
        sum(events) as events,
        sum(pull_requests) as pull_requests,
        max(countif(is_tied)) over (partition by network_key, node_key) > 0 as is_node
    from signs
    group by network_key, node_key, wave
),

later_events as (
    select
        case when {{ combine }} then 'combined' else repository_key end as network_key,
        actor_key,
        artifact_key
    from events
    where repository_key in {{ values_of(repository_keys) }} and is_contribution and cast(occurred_at as date) > {{ last_day }}
),

later as (
    select
        network_key,
        actor_key as node_key
    from later_events
    union distinct
    select
        network_key,
        artifact_key as node_key
    from later_events
    where {{ nodes }} != 'developers'
)

select
    waves.network_key,
    waves.node_key,
    coalesce(people.login, artifacts.label) as label,
    coalesce(people.is_bot, false) as is_bot,
    artifacts.context,
    waves.wave < 0 or coalesce(cast(artifacts.opened_at as date) < {{ first_day }}, false) as is_seen_before,
    later.node_key is not null as is_seen_after,
    cast(waves.wave as int64) as wave,
    {{ epoch_seconds('waves.first_at') }} as first_second,
    cast(waves.events as int64) as events,
    cast(waves.pull_requests as int64) as pull_requests
from waves
left join later on waves.network_key = later.network_key and waves.node_key = later.node_key
left join people on waves.node_key = people.person_key
left join artifacts on waves.node_key = artifacts.artifact_key
where waves.is_node
order by waves.network_key, waves.node_key, waves.wave
