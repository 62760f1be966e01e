select
    counted.basis,
    counted.person_key,
    counted.login,
    languages.language,
    cast(sum(counted.contribution_count) as int64) as contribution_count,
    count(*) as repository_count,
    counted.is_bot
from {{ ref('contributions') }} as counted
inner join {{ ref('repository_languages') }} as languages on counted.repository_key = languages.repository_key
group by counted.basis, counted.person_key, counted.login, languages.language, counted.is_bot
