select
    repository_key,
    repository
from shown_repositories
order by repository_key
