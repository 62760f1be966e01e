-- A view, so that scores show as soon as they land.
{{ config(materialized='view') }}

select
    runs.scope,
    row_number() over (
        partition by runs.run_key
        order by scores.pagerank desc, scores.incoming desc, scores.contributions desc, scores.person_key asc
    ) as rank,
    scores.person_key,
    people.login,
    scores.pagerank,
    scores.incoming,
    scores.outgoing,
    scores.betweenness,
    scores.component,
    scores.contributions,
    scores.repositories,
    runs.basis,
    runs.algorithm,
    runs.fingerprint,
    runs.fingerprint != present.of_rankings as is_stale,
    runs.run_key
from {{ source('graph', 'scores') }} as scores
inner join {{ source('graph', 'runs') }} as runs on scores.run_key = runs.run_key
cross join {{ ref('graph_fingerprints') }} as present
left join {{ ref('people') }} as people on scores.person_key = people.person_key
