select min(repository_key) as repository_key from contributions
where basis = 'activity' and not is_bot
having count(distinct repository_key) = 1
