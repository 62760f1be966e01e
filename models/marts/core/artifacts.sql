{{ config(cluster_by=['repository_key']) }}

with threads as (
    select
        thread_key as artifact_key,
        repository_key,
        case when is_pull_request then 'pull_request' else 'issue' end as context,
        '#' || cast(thread_number as string) as reference,
        opener_key as author_key,
        opened_at
    from {{ ref('int_thread_openers') }}
),

commits as (
    select
        artifact_key,
        repository_key,
        context,
        '@' || substr(min(commit_sha), 1, 7) as reference,
        min(target_key) as author_key,
        cast(null as timestamp) as opened_at
    from {{ ref('interactions') }}
    where context = 'commit' and artifact_key is not null
    group by artifact_key, repository_key, context
),

artifacts as (
    select * from threads
    union all
    select * from commits
)

select
    artifacts.artifact_key,
    artifacts.repository_key,
    artifacts.context,
    repositories.repository || artifacts.reference as label,
    artifacts.author_key,
    artifacts.opened_at
from artifacts
inner join {{ ref('repositories') }} as repositories on artifacts.repository_key = repositories.repository_key
