with ranked as (
    select * from influence
    where run_key = {{ ranking_key }}
),

placed as (
    select * from communities
    where run_key = {{ partition_key }}
)

select
    coalesce(ranked.person_key, placed.person_key) as node_key,
    coalesce(ranked.login, placed.login) as label,
    ranked.pagerank,
    ranked.incoming,
    ranked.outgoing,
    ranked.betweenness,
    ranked.component,
    ranked.contributions,
    placed.community,
    placed.strength
from ranked
full outer join placed on ranked.person_key = placed.person_key
order by node_key
