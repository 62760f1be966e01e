select
    person_key as source,
    repository_key as target,
    contribution_count as weight,
    case
        when person_key = {{ key }} then 'contributes'
        else 'co_contributes'
    end as kind
from contributions
where
    basis = {{ basis }}
    and (not is_bot or person_key = {{ key }})
    and repository_key in (
        select own.repository_key
        from contributions as own
        where own.person_key = {{ key }} and own.basis = {{ basis }}
    )
order by weight desc
