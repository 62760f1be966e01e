with shown_repositories as (
    {% include 'publish/graph/sql/parts/shown_repositories.sql' %}
)

select
    repository_key,
    repository
from shown_repositories
order by repository_key
