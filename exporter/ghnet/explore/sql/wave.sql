with acts as (
    select * from tie_acts
    where
        repository_key = {{ key }}
        and cast(occurred_at as date) between {{ first_day }} and {{ last_day }}
        and rule = 'author'{{ ' and not is_bot' if not bots }}
        {% if context %}and context = {{ context }}{% endif %}
),

ties as (
    {{ tie_weights('acts', [], is_directed) | indent }}
)

select
    source_key as source,
    target_key as target,
    weight,
    'acts' as kind
from ties
order by weight desc
