with annotations as (
    select
        *,
        {{ regexp_group('name', '([^.]+)$') }} as annotation
    from {{ source('git', 'annotations') }}
),

imports as (
    select * from {{ source('git', 'imports') }}
),

named as (
    select
        blob_sha,
        {{ regexp_group('name', '([^.]+)$') }} as annotation,
        min(name) as full_name
    from imports
    group by blob_sha, annotation
),

-- The library's main package has no annotations, so importing all of that says nothing.
wildcards as (
    select
        imports.blob_sha,
        min(imports.name) as full_name
    from imports
    inner join {{ ref('int_library_terms') }} as terms on starts_with(imports.name, terms.term || '.')
    where {{ regexp_like('imports.name', '\\.annotations?\\.\\*$') }}
    group by imports.blob_sha
),

-- As Java does: the name as written, else its own import, else a wildcard, if the library has such an annotation.
resolved as (
    select
        annotations.*,
        roles.role,
        case
            when annotations.name != annotations.annotation then annotations.name
            else coalesce(named.full_name, case when roles.role is not null then wildcards.full_name end)
        end as full_name
    from annotations
    left join named on annotations.blob_sha = named.blob_sha and annotations.annotation = named.annotation
    left join wildcards on annotations.blob_sha = wildcards.blob_sha
    left join {{ ref('annotation_roles') }} as roles on annotations.annotation = roles.annotation
)

select
    resolved.blob_sha,
    resolved.position,
    resolved.class_name,
    resolved.field_name,
    resolved.target,
    resolved.annotation,
    '@' || resolved.annotation || resolved.arguments as spelled,
    terms.library,
    case when terms.library is not null then resolved.role end as role
from resolved
left join {{ ref('int_library_terms') }} as terms on starts_with(resolved.full_name, terms.term || '.')
qualify row_number() over (
    partition by resolved.blob_sha, resolved.position order by length(terms.term) desc, terms.library asc
) = 1
