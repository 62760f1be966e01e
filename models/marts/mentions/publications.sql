with documents as (
    select
        publication_key,
        min(document_id) as document_id,
        min(doi) as doi,
        min(title) as title,
        min(journal) as journal,
        min(published) as published,
        min(licence) as licence
    from {{ ref('int_documents') }}
    group by publication_key
),

counted as (
    select
        publication_key,
        count(*) as mentions,
        count(distinct cited_key) as repositories
    from {{ ref('repository_mentions') }}
    group by publication_key
)

select
    documents.*,
    {{ to_integer(regexp_group('documents.published', '\\b((?:19|20)[0-9]{2})\\b')) }} as year,
    coalesce(counted.mentions, 0) as mentions,
    coalesce(counted.repositories, 0) as repositories
from documents
left join counted on documents.publication_key = counted.publication_key
