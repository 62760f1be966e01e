-- With no repository named: the study's, else all, or all that have an act.
with asked as (
    select repository from repositories
    where is_asked
),

others as (
    select repository from interactions
    where repository is not null
    union distinct
    select repository from repositories
    where not {{ needs_acts }}
),

chosen as (
    select repository from asked
    union distinct
    select repository from others
    where not exists (select 1 from asked union all select 1 from landing_study_repositories)
    union distinct
    -- A study none of whose repositories was seen is an error, and must not become a study of all the others.
    select name_key as repository from landing_study_repositories
    where not exists (select 1 from asked)
)

select distinct lower(repository) as name_key from chosen
order by name_key
limit 1001
