select
    repository_key as source,
    'language:' || {{ language }} as target,
    cast(sum(contribution_count) as int64) as weight,
    'is_active_in' as kind
from contributions
where
    basis = {{ basis }}
    and not is_bot
    and repository_key in (
        select found.repository_key
        from repository_languages as found
        where found.language = {{ language }}
    )
group by source
order by weight desc
