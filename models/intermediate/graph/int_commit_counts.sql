{{ config(materialized='view') }}

-- A person's own list of commits also names repositories beyond the crawl's last hop. Those count only once a crawl has
-- reached them.
with reached as (
    select subject_id from {{ source('github', 'visits') }}
    where list_name = 'contributors'
)

-- A person's list of commits and a repository's list of contributors count the same commits. The repository's list is
-- preferred, because it measures all of its people alike.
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
