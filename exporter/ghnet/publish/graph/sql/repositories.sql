with shown_repositories as (
    {{ part('publish/graph/sql/parts/shown_repositories') }}
)

select
    repository_key,
    repository
from shown_repositories
order by repository_key
