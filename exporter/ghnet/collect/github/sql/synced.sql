select
    lookups.name,
    syncs.repository_id
from landing_github_syncs as syncs
inner join landing_github_lookups as lookups on syncs.repository_id = lookups.github_id and lookups.kind = 'repository'
where lookups.outcome = 'found'
qualify row_number() over (partition by syncs.repository_id order by lookups.looked_up_at desc) = 1
order by syncs.repository_id
