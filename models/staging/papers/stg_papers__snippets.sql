{{ config(materialized='view') }}

with snippets as (
    select * from {{ source('papers', 'snippets') }}
    where source != 'xdd'
    union all
    -- An article comes once for each term, and may bring the same passage again.
    select * from {{ source('papers', 'snippets') }}
    where source = 'xdd'
    qualify row_number() over (partition by document_id, text order by origin, position) = 1
)

select
    origin || '|' || cast(position as string) as snippet_key,
    case when source = 'xdd' then source else origin end || '|' || document_id as document_key,
    document_id,
    source,
    text,
    holds_repositories,
    owner_text,
    {{ regexp_group("replace(lower(doi), '%2f', '/')", '(10\\.[0-9]{4,9}/\\S*[^\\s.,;])') }} as doi,
    title,
    journal,
    published,
    licence
from snippets
