select
    repository,
    month,
    forks,
    forks_total,
    members,
    members_total,
    pull_requesters,
    committers,
    collaborators_added,
    stargazers,
    round(coverage, 4) as coverage,
    counter_seen,
    repository_key
from int_repository_months
where repository_key in {{ values_of(repository_keys) }} and with_bots = {{ bots }}
order by lower(repository), repository_key, month
