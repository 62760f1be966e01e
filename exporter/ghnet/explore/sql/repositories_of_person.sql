select
    person_key as source,
    repository_key as target,
    contribution_count as weight,
    'contributes' as kind
from contributions
where
    person_key = {{ key }}
    and basis = {{ basis }}
order by weight desc
