-- NULL unless people have contributed to just one repository.
select case when count(distinct repository_key) = 1 then min(repository_key) end as repository_key
from contributions
where basis = 'activity' and not is_bot
