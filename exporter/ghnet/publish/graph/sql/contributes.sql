with scoped_contributions as (
    {% include 'sql/parts/scoped_contributions.sql' %}
)

select
    person_key,
    repository_key,
    contribution_count
from scoped_contributions
order by person_key, repository_key
