with ranked as (
    select
        *,
        case {{ measure }}
            when 'incoming' then incoming
            when 'contributions' then contributions
            when 'betweenness' then betweenness
        end as measure,
        rank as usual_rank
    from influence
    where run_key = {{ run_key }}
)

select
    login,
    row_number() over (order by measure desc, usual_rank asc) as rank,
    pagerank,
    incoming,
    outgoing,
    betweenness,
    component,
    contributions,
    repositories,
    person_key
from ranked
order by measure desc, usual_rank asc
