select
    contributions.basis,
    contributions.person_key,
    contributions.login,
    languages.language,
    cast(sum(contributions.contributions) as int64) as contributions,
    count(*) as repositories,
    contributions.is_bot
from {{ ref('contributions') }} as contributions
inner join {{ ref('repository_languages') }} as languages on contributions.repository_key = languages.repository_key
group by contributions.basis, contributions.person_key, contributions.login, languages.language, contributions.is_bot
