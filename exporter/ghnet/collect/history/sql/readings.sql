select
    name_key,
    name,
    outcome,
    reason,
    source,
    head_sha,
    recipe,
    read_at
from landing_history_readings
order by name_key
