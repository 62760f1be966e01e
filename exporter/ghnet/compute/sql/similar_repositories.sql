select lower(repository) as name_key from repository_owners
where starts_with(lower(repository), substr({{ owner }}, 1, 2)) or ends_with(lower(repository), '/' || {{ short }})
order by starts_with(lower(repository), {{ owner }} || '/') desc, name_key asc
limit 100000
