select
    {{ joined_key(['revisions.project_key', 'revisions.commit_sha', 'revisions.path']) }} as revision_key,
    revisions.project_key,
    revisions.commit_sha,
    revisions.path,
    revisions.file_key,
    revisions.blob_sha,
    revisions.is_at_head,
    commits.generation,
    commits.committed_at,
    coalesce(blobs.state, 'deleted') as state,
    case
        when revisions.blob_sha is null then 'deleted'
        when count(revisions.old_path) = 0 then 'added'
        when countif(coalesce(revisions.old_path, '') = revisions.path) = 0 then 'renamed'
        else 'modified'
    end as file_change,
    count(*) > 1 as is_merge,
    string_agg(revisions.base_shas, ' ' order by revisions.parent_number) as base_shas
from {{ source('git', 'revisions') }} as revisions
inner join {{ source('git', 'commits') }} as commits
    on revisions.project_key = commits.project_key and revisions.commit_sha = commits.commit_sha
left join {{ source('git', 'blobs') }} as blobs on revisions.blob_sha = blobs.blob_sha
group by 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
