select * from landing_github_periods
where repository_id = {{ repository_id }}
order by first_hour asc, last_hour desc
