with acts as (
    {{ part('explore/sql/parts/wave_acts', its_rule=its_rule) | indent }}
),

participants as (
    {{ memberships_of('acts', ['rule'], 'artifact_key', ['source_key', 'target_key']) }}
),

pairs as (
    {{ pairs_sharing('participants', ['rule']) }}
)

{{ tie_weights('pairs', ['rule'], is_directed=false) }}
