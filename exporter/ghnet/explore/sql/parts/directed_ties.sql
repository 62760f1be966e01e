with acts as (
    {{ part('explore/sql/parts/wave_acts', its_rule=its_rule) | indent }}
)

{{ tie_weights('acts', ['rule'], is_directed) }}
