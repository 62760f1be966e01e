select
    occurred_at,
    kind,
    source_login,
    target_login,
    repository,
    thread_number,
    commit_sha,
    case when kind = 'review' then review_id else comment_id end as own_id,
    count(*) over () as total
from interactions
where
    (
        (source_key = {{ source }} and (target_key = {{ target }} or repository_key = {{ target }}))
        or (not {{ is_directed }} and source_key = {{ target }} and target_key = {{ source }})
    )
    and repository is not null
    and ({{ key }} = '' or repository_key = {{ key }})
    and cast(occurred_at as date) between {{ first_day }} and {{ last_day }}
    and {{ context }} in ('', context)
order by occurred_at desc, act_key asc
limit {{ count }}
