select
    person_key as source,
    repository_key as target,
    contribution_count as weight,
    'contributes' as kind
from contributions
where
    repository_key = {{ key }}
    and basis = {{ basis }}
    and not is_bot
order by weight desc
