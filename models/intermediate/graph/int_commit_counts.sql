{{ config(materialized='view') }}

-- A person's own list names repositories beyond the last hop. They count once a crawl has reached them.
with reached as (
    select subject_id from {{ source('github', 'visits') }}
    where list_name = 'contributors'
)

-- The two lists count the same commits. The repository's measures all its people alike, so it comes first.
select
    'u' || cast(counts.user_id as string) as person_key,
    'r' || cast(counts.repository_id as string) as repository_key,
    counts.commits
from {{ source('github', 'commit_counts') }} as counts
inner join reached on counts.repository_id = reached.subject_id
where counts.commits > 0
qualify row_number() over (
    partition by counts.user_id, counts.repository_id order by counts.list_name != 'contributors'
) = 1
