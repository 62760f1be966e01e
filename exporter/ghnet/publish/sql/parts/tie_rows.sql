-- Reads `links`. Each row adds 1 to the weight of a tie.
with memberships as (
    {{ part('publish/sql/parts/memberships') }}
),

shared as (
    {{ pairs_sharing('memberships', ['network_key', 'rule']) }}
)

select
    network_key,
    rule,
    wave,
    source_key,
    target_key,
    context,
    artifact_key,
    kind = 'wrote' as is_writing
from links
where not {{ is_projection }} and {{ is_among('rule', directed_rules) }}
{% if is_projection or shared_rules %}
    union all
    select
        network_key,
        rule,
        wave,
        source_key,
        target_key,
        case when not {{ is_projection }} then context end as context,
        case when not {{ is_projection }} then group_key end as artifact_key,
        false as is_writing
    from shared
{% endif %}
