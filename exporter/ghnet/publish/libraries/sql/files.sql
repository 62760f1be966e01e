with listed as (
    select
        file_key,
        string_agg(annotation || '=' || cast(uses as string), ' ' order by annotation) as annotations
    from file_annotations
    group by file_key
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
left join listed on found.file_key = listed.file_key
order by found.project_key, found.path, found.file_key
