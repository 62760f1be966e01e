select lower(repository) as name_key from default_repositories
{% if needs_acts %}
    where is_asked or repository_key in (select interactions.repository_key from interactions)
{% endif %}
union distinct
-- If none of the study's repositories was seen, the caller reports these names as unseen.
select name_key from landing_study_repositories
where not exists (select 1 from default_repositories)
order by name_key
limit 1001
