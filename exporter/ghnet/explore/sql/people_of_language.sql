select
    person_key as source,
    'language:' || language as target,
    contribution_count as weight,
    'codes_in' as kind
from developer_languages
where
    language = {{ language }}
    and basis = {{ basis }}
    and not is_bot
order by weight desc
