select
    run_key,
    scope,
    request,
    basis,
    algorithm,
    seed,
    modularity,
    fingerprint,
    software
from landing_graph_runs
order by run_key
