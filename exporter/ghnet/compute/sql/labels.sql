select
    person_key as label_key,
    login as label
from people
where person_key in unnest(@keys)
union all
select
    repository_key as label_key,
    repository as label
from repository_owners
where repository_key in unnest(@keys)
