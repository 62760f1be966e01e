select
    'Shallow clones, whose first commit seems to add every field' as caveat,
    repository
from mined_repositories
where is_shallow
union distinct
select
    'Counted more than once, since they have one head or one origin' as caveat,
    repository
from mined_repositories
where head_sha is not null
qualify
    count(*) over (partition by head_sha) > 1
    or count(github_name) over (partition by lower(github_name)) > 1
union distinct
select
    'A file at the head could not be parsed, so entities or their last changes may be missing' as caveat,
    repository
from file_revisions
where is_at_head and state in ('unparsed', 'too_large')
order by caveat, repository
