select
    person_key,
    repository_key,
    contributions
from scoped_contributions
order by person_key, repository_key
