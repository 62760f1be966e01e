with past_uses as (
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

present_uses as (
    select distinct
        found.project_key,
        traits.library
    from {{ ref('library_files') }} as found
    inner join {{ ref('int_blob_libraries') }} as traits on found.blob_sha = traits.blob_sha
    inner join {{ source('git', 'blobs') }} as blobs on found.blob_sha = blobs.blob_sha
    where found.is_at_head and (traits.is_entity or blobs.state = 'text')
)

select
    past_uses.library,
    past_uses.project_key,
    projects.repository,
    present_uses.library is not null as is_user_now,
    past_uses.is_user_ever,
    past_uses.files,
    past_uses.entity_files,
    past_uses.has_embedded,
    past_uses.has_lifecycle,
    past_uses.has_migration,
    projects.commits,
    projects.authors,
    projects.first_commit_at,
    projects.last_commit_at
from past_uses
inner join {{ ref('mined_repositories') }} as projects on past_uses.project_key = projects.project_key
left join present_uses on past_uses.project_key = present_uses.project_key and past_uses.library = present_uses.library
