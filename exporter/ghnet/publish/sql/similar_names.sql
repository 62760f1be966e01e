-- A slip is seldom in both halves of a name, or in its first letters.
select name_key from repository_names
where
    starts_with(name_key, {{ owner }} || '/')
    or ends_with(name_key, '/' || {{ short }})
    or starts_with(name_key, substr({{ owner }}, 1, 2))
order by starts_with(name_key, {{ owner }} || '/') or ends_with(name_key, '/' || {{ short }}) desc, name_key asc
limit 100000
