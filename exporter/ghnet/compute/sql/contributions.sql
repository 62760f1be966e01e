select * from scoped_contributions
order by person_key, repository_key
