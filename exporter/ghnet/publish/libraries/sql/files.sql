with counted as (
    select
        blob_sha,
        annotation,
        count(*) as uses
    from int_java_annotations
    group by blob_sha, annotation
),

listed as (
    select
        blob_sha,
        string_agg(annotation || '=' || cast(uses as string), ' ' order by annotation) as annotations
    from counted
    group by blob_sha
)

select
    found.project_key,
    found.file_key,
    found.path,
    found.commit_sha,
    found.revision_count,
    found.is_objectify,
    found.is_morphia,
    found.is_entity,
    found.has_lifecycle,
    found.has_migration,
    found.has_embedded,
    listed.annotations
from library_files as found
left join listed on found.blob_sha = listed.blob_sha
order by found.project_key, found.path, found.file_key
