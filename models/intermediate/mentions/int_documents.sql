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

-- Documents with one DOI are one publication. Without a DOI, two files are one if their id and content are the same.
select
    *,
    coalesce(doi, document_id || case when source = 'file' then '|' || content else '' end) as publication_key
from documents
