select
    person_key as source,
    'language:' || language as target,
    contribution_count as weight,
    'codes_in' as kind
from developer_languages
where
    person_key = {{ key }}
    and basis = {{ basis }}
order by weight desc
