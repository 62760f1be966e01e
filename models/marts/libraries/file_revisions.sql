with traits as (
    select
        blob_sha,
        {{ dbt.bool_or("library = 'objectify'") }} as is_objectify,
        {{ dbt.bool_or("library = 'morphia'") }} as is_morphia,
        {{ dbt.bool_or('is_entity') }} as is_entity,
        {{ dbt.bool_or('has_embedded') }} as has_embedded,
        {{ dbt.bool_or('has_lifecycle') }} as has_lifecycle,
        {{ dbt.bool_or('has_migration') }} as has_migration
    from {{ ref('int_blob_libraries') }}
    group by blob_sha
)

select
    revisions.revision_key,
    revisions.project_key,
    projects.repository,
    revisions.file_key,
    row_number() over (
        partition by revisions.file_key
        order by revisions.generation, revisions.committed_at, revisions.revision_key
    ) as revision,
    revisions.commit_sha,
    revisions.committed_at,
    revisions.is_merge,
    revisions.path,
    revisions.file_change,
    revisions.blob_sha,
    revisions.state,
    {% for trait in ['is_objectify', 'is_morphia', 'is_entity', 'has_embedded', 'has_lifecycle', 'has_migration'] %}
        case when revisions.state = 'parsed' then coalesce(traits.{{ trait }}, false) end as {{ trait }},
    {% endfor %}
    revisions.is_at_head
from {{ ref('stg_git__revisions') }} as revisions
inner join {{ ref('mined_repositories') }} as projects on revisions.project_key = projects.project_key
left join traits on revisions.blob_sha = traits.blob_sha
