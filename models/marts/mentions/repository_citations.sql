select
    mentions.cited_key,
    cited.host,
    cited.repository,
    cited.status,
    mentions.publication_key,
    articles.document_id,
    articles.doi,
    articles.year,
    count(*) as mention_count
from {{ ref('repository_mentions') }} as mentions
inner join {{ ref('cited_repositories') }} as cited on mentions.cited_key = cited.cited_key
inner join {{ ref('publications') }} as articles on mentions.publication_key = articles.publication_key
group by 1, 2, 3, 4, 5, 6, 7, 8
