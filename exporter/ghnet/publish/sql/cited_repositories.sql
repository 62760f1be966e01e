select
    repository,
    host,
    status,
    citations,
    stars,
    forks,
    language,
    licence,
    cast(created_at as date) as created,
    suggestion,
    suggestion_score
from cited_repositories
where host in unnest(@hosts) and status in unnest(@statuses)
order by citations desc, host asc, lower(repository) asc, cited_key asc
