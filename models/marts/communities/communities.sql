-- A view, so that a partition shows as soon as it lands.
{{ config(materialized='view') }}

select
    runs.scope,
    runs.algorithm,
    runs.seed,
    members.person_key,
    people.login,
    members.community,
    members.strength,
    runs.modularity,
    runs.fingerprint,
    runs.fingerprint != present.of_partitions as is_stale,
    runs.run_key
from {{ source('graph', 'members') }} as members
inner join {{ source('graph', 'runs') }} as runs on members.run_key = runs.run_key
cross join {{ ref('graph_fingerprints') }} as present
left join {{ ref('people') }} as people on members.person_key = people.person_key
