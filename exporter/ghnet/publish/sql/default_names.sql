-- With no repository named: those that were asked for when loading, else all that have an act.
with asked as (
    select repository from repositories
    where is_asked
),

chosen as (
    select repository from asked
    union distinct
    select repository from interactions
    where repository is not null and not exists (select 1 from asked)
)

select distinct lower(repository) as name_key from chosen
order by name_key
limit 1001
