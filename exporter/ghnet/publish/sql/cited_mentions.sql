select
    document_id,
    host,
    owner,
    name,
    status,
    repository,
    suggestion,
    suggestion_score,
    reading,
    readings,
    may_be_cut,
    printed
from repository_mentions
where host in unnest(@hosts) and status in unnest(@statuses)
order by document_id, host, owner, name, printed
