with ties as (
    select
        repository_key,
        source_key,
        target_key
    from daily_ties
    where repository_key in unnest(@repository_keys) and day between @first_day and @last_day and (@bots or not is_bot)
),

ends as (
    select
        repository_key,
        source_key as person_key
    from ties
    union distinct
    select
        repository_key,
        target_key as person_key
    from ties
)

select
    ends.repository_key,
    ends.person_key,
    people.login
from ends
inner join people on ends.person_key = people.person_key
order by ends.repository_key, ends.person_key
