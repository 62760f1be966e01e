with uses as (
    select
        project_key,
        countif(library = 'objectify') > 0 as is_objectify,
        countif(library = 'morphia') > 0 as is_morphia
    from library_projects
    where is_user_ever
    group by project_key
)

select
    mined.project_key,
    mined.repository,
    mined.commits,
    coalesce(uses.is_objectify, false) as is_objectify,
    coalesce(uses.is_morphia, false) as is_morphia,
    case when uses.project_key is not null then mined.github_name end as user_on_github
from mined_repositories as mined
left join uses on mined.project_key = uses.project_key
where mined.head_sha is not null
order by mined.project_key
