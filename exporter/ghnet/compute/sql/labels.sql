select
    person_key as label_key,
    login as label
from people
where person_key in {{ values_of(keys) }}
union all
select
    repository_key as label_key,
    repository as label
from repository_owners
where repository_key in {{ values_of(keys) }}
