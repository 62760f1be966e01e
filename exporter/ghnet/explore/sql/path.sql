select
    person_key as source,
    repository_key as target,
    contribution_count as weight,
    'contributes' as kind
from contributions
where
    person_key in {{ values_of(people) }}
    and repository_key in {{ values_of(repositories) }}
    and basis = {{ basis }}
order by weight desc
