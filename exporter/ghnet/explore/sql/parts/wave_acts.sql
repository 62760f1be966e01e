select
    *,
    0 as wave
from tie_acts
where
    repository_key = {{ key }}
    and rule = {{ its_rule }}
    and occurred_at >= cast({{ first_day }} as timestamp)
    and occurred_at < cast({{ day_after }} as timestamp)
    and not {{ 'skips_bot' if bots else 'is_bot' }}
    {% if context and its_rule != 'file' %}and context = {{ context }}{% endif %}
