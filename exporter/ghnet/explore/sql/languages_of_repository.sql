select
    repository_key as source,
    'language:' || language as target,
    coalesce(bytes, 1) as weight,
    'contains' as kind
from repository_languages
where repository_key = {{ key }}
order by weight desc
