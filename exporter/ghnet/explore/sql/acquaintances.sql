select
    source_key as source,
    target_key as target,
    weight,
    'knows' as kind
from acquaintances
where
    source_key = {{ key }}
    and basis = {{ basis }}
order by weight desc
