select
    host,
    count(*) as mentions,
    count(distinct publication_key) as publications,
    count(distinct cited_key) as repositories,
    cast(countif(status = 'valid') as int64) as valid,
    cast(countif(status = 'renamed') as int64) as renamed,
    cast(countif(status = 'not found') as int64) as not_found,
    cast(countif(status = 'owner only') as int64) as owner_only,
    cast(countif(status = 'unchecked') as int64) as unchecked
from {{ ref('repository_mentions') }}
group by host
