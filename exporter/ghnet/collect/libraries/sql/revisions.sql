select
    revisions.commit_sha,
    revisions.parent_number,
    revisions.path,
    revisions.blob_sha,
    revisions.old_path,
    revisions.old_blob_sha,
    blobs.state
from landing_git_revisions as revisions
left join landing_git_blobs as blobs on revisions.blob_sha = blobs.blob_sha
where revisions.project_key = {{ project_key }}
