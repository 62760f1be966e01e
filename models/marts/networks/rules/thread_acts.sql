{{ config(materialized='view') }}

with bots as (
    select person_key from {{ ref('people') }}
    where is_bot
),

acts as (
    select
        interactions.*,
        actors.person_key is not null as is_by_bot,
        authors.person_key is not null as is_to_bot
    from {{ ref('interactions') }} as interactions
    left join bots as actors on interactions.source_key = actors.person_key
    left join bots as authors on interactions.target_key = authors.person_key
    where interactions.source_key is not null and interactions.artifact_key is not null
)

-- An act brings its actor and the author into the thread. Without bots, an act on a bot's work brings the actor alone.
{% for skips_bot in [false, true] %}
    select
        act_key,
        occurred_at,
        repository_key,
        kind,
        context,
        artifact_key,
        source_key,
        {{ 'cast(null as string)' if skips_bot else 'nullif(target_key, source_key)' }} as target_key,
        {{ 'false' if skips_bot else 'is_by_bot or is_to_bot' }} as is_bot,
        {{ skips_bot | lower }} as skips_bot
    from acts
    {{ 'where is_to_bot and not is_by_bot' if skips_bot else 'union all' }}
{% endfor %}
