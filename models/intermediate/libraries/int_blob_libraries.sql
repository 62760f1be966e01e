with uses as (
    select
        blob_sha,
        library,
        role,
        target
    from {{ ref('int_java_annotations') }}
    where library is not null
    union all
    select
        imports.blob_sha,
        terms.library,
        cast(null as string) as role,
        cast(null as string) as target
    from {{ source('git', 'imports') }} as imports
    inner join {{ ref('int_library_terms') }} as terms on starts_with(imports.name, terms.term || '.')
    union all
    -- A file that is not Java is not parsed, so it uses a library if its text contains the library's term.
    select
        blobs.blob_sha,
        terms.library,
        cast(null as string) as role,
        cast(null as string) as target
    from {{ source('git', 'blobs') }} as blobs
    inner join {{ ref('int_library_terms') }} as terms on strpos(blobs.content, terms.term) > 0
    where blobs.state = 'text'
)

select
    blob_sha,
    library,
    {% for role in ['embedded', 'lifecycle', 'migration'] %}
        countif(coalesce(role, '') = '{{ role }}') > 0 as has_{{ role }},
    {% endfor %}
    countif(coalesce(role = 'entity' and target = 'class', false)) > 0 as is_entity
from uses
group by blob_sha, library
