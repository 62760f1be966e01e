select
    'history not read' as section,
    name as item,
    outcome || coalesce(': ' || reason, '') as remark
from landing_history_readings
where outcome != 'read'
union all
select
    'identities' as section,
    overrides.address_key as item,
    'is in ghnet.toml and wrote no commit' as remark
from landing_identity_overrides as overrides
left join commits on overrides.address_key = commits.address_key
where commits.address_key is null
order by section, item
