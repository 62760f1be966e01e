with chosen as (
    select * from repositories
    where repository_key in {{ values_of(repository_keys) }}
),

periods as (
    select
        coverage_key,
        {{ first_hour or 'first_hour' }} as first_hour,
        {{ last_hour or 'last_hour' }} as last_hour
    from coverage_spans
    where coverage_key in (select chosen.coverage_key from chosen)
),

series as (
    {{ monthly_series('chosen', 'periods', bots) }}
)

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
from series
order by lower(repository), repository_key, month
