with documents as (
    select
        document_key,
        min(document_id) as document_id,
        min(source) as source,
        min(doi) as doi,
        min(title) as title,
        min(journal) as journal,
        min(published) as published,
        min(licence) as licence,
        {{ checksum(['document_id', 'text']) }} as content
    from {{ ref('stg_papers__snippets') }}
    group by document_key
)

-- Without a DOI, a copy of a file is known by its content.
select
    *,
    coalesce(doi, document_id || case when source = 'file' then '|' || content else '' end) as publication_key
from documents
