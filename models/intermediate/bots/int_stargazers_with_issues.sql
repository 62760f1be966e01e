with stars as (
    select * from {{ ref('int_events') }}
    where event_type = 'WatchEvent'
),

issues as (
    select * from {{ ref('int_thread_openers') }}
    where not is_pull_request
)

select distinct stars.actor_key as person_key
from stars
inner join issues on stars.repository_key = issues.repository_key and stars.actor_key = issues.opener_key
