select
    max(repository) as name,
    library,
    count(*) as files
from landing_code_hits
where library in {{ values_of(libraries) }}
group by library, repository_id
order by files desc, name asc, library asc
