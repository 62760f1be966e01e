select
    reference,
    lower(name) as current_name,
    created_at
from landing_github_lookups
where kind = 'repository' and outcome = 'found'
order by looked_up_at, reference
