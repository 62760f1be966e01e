select
    host,
    count(*) as mentions,
    count(distinct publication_key) as publications,
    count(distinct cited_key) as repositories,
    countif(status = 'valid') as valid,
    countif(status = 'renamed') as renamed,
    countif(status = 'not found') as not_found,
    countif(status = 'owner only') as owner_only,
    countif(status = 'unchecked') as unchecked
from {{ ref('repository_mentions') }}
group by host
