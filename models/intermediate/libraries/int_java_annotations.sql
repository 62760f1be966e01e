with annotations as (
    select
        *,
        {{ regexp_group('name', '([^.]+)$') }} as annotation
    from {{ source('git', 'annotations') }}
),

imports as (
    select * from {{ source('git', 'imports') }}
),

named_imports as (
    select
        blob_sha,
        {{ regexp_group('name', '([^.]+)$') }} as annotation,
        min(name) as full_name
    from imports
    group by blob_sha, annotation
),

-- Only a wildcard import of the library's package of annotations counts. Its main package has none.
wildcard_imports as (
    select
        imports.blob_sha,
        min(imports.name) as full_name
    from imports
    inner join {{ ref('int_library_terms') }} as terms on starts_with(imports.name, terms.term || '.')
    where {{ regexp_like('imports.name', '\\.annotations?\\.\\*$') }}
    group by imports.blob_sha
),

-- An annotation is resolved as Java does it: by its full name if that is written, else by its own import, else by a
-- wildcard import, provided that the library has an annotation of that name.
resolved as (
    select
        annotations.*,
        roles.role,
        case
            when annotations.name != annotations.annotation then annotations.name
            when named_imports.full_name is not null then named_imports.full_name
            when roles.role is not null then wildcard_imports.full_name
        end as full_name
    from annotations
    left join named_imports
        on annotations.blob_sha = named_imports.blob_sha and annotations.annotation = named_imports.annotation
    left join wildcard_imports on annotations.blob_sha = wildcard_imports.blob_sha
    left join {{ ref('annotation_roles') }} as roles on annotations.annotation = roles.annotation
),

names as (
    select distinct full_name from resolved
),

-- The longest term wins. BigQuery may refuse a left join without an equality, so the terms are matched apart.
owners as (
    select
        names.full_name,
        terms.library
    from names
    inner join {{ ref('int_library_terms') }} as terms on starts_with(names.full_name, terms.term || '.')
    qualify row_number() over (partition by names.full_name order by length(terms.term) desc, terms.library asc) = 1
)

select
    resolved.blob_sha,
    resolved.position,
    resolved.class_name,
    resolved.field_name,
    resolved.target,
    resolved.annotation,
    '@' || resolved.annotation || resolved.arguments as spelled,
    owners.library,
    case when owners.library is not null then resolved.role end as role
from resolved
left join owners on resolved.full_name = owners.full_name
