with counted as (
    select * from contributions
    where basis = {{ basis }} and not is_bot
),

largest as (
    select repository_key from counted
    group by repository_key
    having count(*) >= {{ least_people }}
    order by count(*) desc, repository_key asc
    limit {{ repositories }}
)

select
    counted.person_key as source,
    counted.repository_key as target,
    counted.contribution_count as weight,
    'contributes' as kind
from counted
inner join largest
    on counted.repository_key = largest.repository_key
union all
select
    found.repository_key as source,
    'language:' || found.language as target,
    coalesce(found.bytes, 1) as weight,
    'contains' as kind
from repository_languages as found
inner join largest
    on found.repository_key = largest.repository_key
order by kind asc, weight desc
