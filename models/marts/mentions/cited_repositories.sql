with counted as (
    select
        cited_key,
        host,
        min(repository) as repository,
        -- One that is cited by its present name and by an old one is valid.
        max(status) as status,
        min(suggestion) as suggestion,
        min(suggestion_score) as suggestion_score,
        count(distinct publication_key) as citations,
        count(*) as mentions
    from {{ ref('repository_mentions') }}
    where cited_key is not null
    group by cited_key, host
),

facts as (
    select
        *,
        host || '|' || host_id as cited_key
    from {{ source('papers', 'checks') }}
    where outcome = 'found'
    qualify row_number() over (partition by host, host_id order by checked_at desc, candidate_key asc) = 1
)

select
    counted.cited_key,
    counted.host,
    coalesce(facts.repository, counted.repository) as repository,
    counted.status,
    counted.citations,
    counted.mentions,
    {{ regexp_group('coalesce(facts.repository, counted.repository)', '^(.+)/') }} as owner,
    facts.created_at,
    facts.language,
    lower(facts.licence) as licence,
    facts.stars,
    facts.forks,
    counted.suggestion,
    counted.suggestion_score,
    case when counted.host = 'github.com' then 'r' || facts.host_id end as repository_key
from counted
left join facts on counted.cited_key = facts.cited_key
