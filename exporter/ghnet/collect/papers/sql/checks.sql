select
    candidate_key,
    outcome,
    is_searched
from landing_host_checks
where host = {{ host }}
order by checked_at, candidate_key
