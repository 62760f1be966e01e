with period_acts as (
    {% include 'publish/sql/parts/period_acts.sql' %}
)

{{ acts_by_outcome('period_acts', ['network_key'], cumulative) }}
