with ties as (
    {{ part(rule_query.value, its_rule=rule) | indent }}
)

select
    source_key as source,
    target_key as target,
    weight,
    rule as kind,
    {{ is_directed }} as directed
from ties
order by weight desc
