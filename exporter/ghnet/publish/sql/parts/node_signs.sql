-- Reads `links`. One row per node and wave in which it has a tie or did anything itself.
-- All earlier history is wave -1, and all later history is the wave after the last.
with contributions as (
    select
        *,
        {{ "'combined'" if combine else 'repository_key' }} as network_key,
        case
            when cast(occurred_at as date) < {{ first_day }} then -1
            when cast(occurred_at as date) > {{ last_day }} then {{ last_wave }} + 1
            else {{ wave_number(unit, 'occurred_at') }} - {{ first_wave }}
        end as wave
    from events
    where repository_key in {{ values_of(repository_keys) }} and is_contribution
),

signs as (
    {% for end in (['target'] if nodes == 'artifacts' else ['source', 'target']) %}
        select
            network_key,
            {{ end }}_key as node_key,
            wave,
            occurred_at,
            true as is_tied,
            {{ 'true' if end == 'target' and nodes != 'developers' else 'false' }} as is_artifact,
            {{ 1 if end == 'target' and nodes != 'developers' else 0 }} as events,
            false as is_pull_request
        from links
        union all
    {% endfor %}
    {% if nodes != 'developers' %}
        select
            network_key,
            artifact_key as node_key,
            wave,
            occurred_at,
            false as is_tied,
            true as is_artifact,
            0 as events,
            false as is_pull_request
        from contributions
        where wave > {{ last_wave }} or (wave < 0 and action = 'opened')
        union all
    {% endif %}
    select
        network_key,
        actor_key as node_key,
        wave,
        occurred_at,
        false as is_tied,
        false as is_artifact,
        1 as events,
        event_type = 'PullRequestEvent' and coalesce(action, '') = 'opened' as is_pull_request
    from contributions
)

select
    network_key,
    node_key,
    is_artifact,
    wave,
    min(occurred_at) as first_at,
    cast(sum(events) as int64) as events,
    cast(countif(is_pull_request) as int64) as pull_requests
from signs
group by network_key, node_key, is_artifact, wave
qualify max(countif(is_tied)) over (partition by network_key, node_key) > 0
