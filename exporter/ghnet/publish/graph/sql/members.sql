select
    login,
    community,
    strength,
    person_key
from communities
where run_key = {{ run_key }}
order by community asc, strength desc, person_key asc
