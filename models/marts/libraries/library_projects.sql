with ever as (
    select
        revisions.project_key,
        traits.library,
        count(distinct revisions.file_key) as files,
        count(distinct case when traits.is_entity then revisions.file_key end) as entity_files,
        {{ dbt.bool_or("traits.is_entity or revisions.state = 'text'") }} as is_user_ever,
        {{ dbt.bool_or('traits.has_embedded') }} as has_embedded,
        {{ dbt.bool_or('traits.has_lifecycle') }} as has_lifecycle,
        {{ dbt.bool_or('traits.has_migration') }} as has_migration
    from {{ ref('file_revisions') }} as revisions
    inner join {{ ref('int_blob_libraries') }} as traits on revisions.blob_sha = traits.blob_sha
    group by revisions.project_key, traits.library
),

present as (
    select distinct
        found.project_key,
        traits.library
    from {{ ref('library_files') }} as found
    inner join {{ ref('int_blob_libraries') }} as traits on found.blob_sha = traits.blob_sha
    inner join {{ source('git', 'blobs') }} as blobs on found.blob_sha = blobs.blob_sha
    where found.is_at_head and (traits.is_entity or blobs.state = 'text')
)

select
    ever.library,
    ever.project_key,
    projects.repository,
    present.library is not null as is_user_now,
    ever.is_user_ever,
    ever.files,
    ever.entity_files,
    ever.has_embedded,
    ever.has_lifecycle,
    ever.has_migration,
    projects.commits,
    projects.authors,
    projects.first_commit_at,
    projects.last_commit_at
from ever
inner join {{ ref('mined_repositories') }} as projects on ever.project_key = projects.project_key
left join present on ever.project_key = present.project_key and ever.library = present.library
