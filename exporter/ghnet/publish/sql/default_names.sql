-- With no repository named: those that were asked for when loading, else all, or all that have an act.
with asked as (
    select repository from repositories
    where is_asked
),

others as (
    select repository from interactions
    where repository is not null
    union distinct
    select repository from repositories
    where not @needs_acts
),

chosen as (
    select repository from asked
    union distinct
    select repository from others
    where not exists (select 1 from asked)
)

select distinct lower(repository) as name_key from chosen
order by name_key
limit 1001
