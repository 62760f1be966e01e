with speeds as (
    select * from {{ ref('int_reply_speeds') }}
),

openings as (
    select * from {{ ref('int_thread_openers') }}
    where opened_at is not null and opener_key is not null
),

acts as (
    select * from {{ ref('int_acts') }}
    where actor_key is not null
),

threads_by_opener as (
    select
        opener_key as person_key,
        count(*) as threads_opened
    from openings
    group by opener_key
),

sleepless_days as (
    select actor_key as person_key
    from acts
    group by actor_key, cast(occurred_at as date)
    having count(distinct {{ hour_number('occurred_at') }}) >= 22
),

signs as (
    -- The threads that an account opens count as slow answers, because one that opens many is likely a person's.
    select
        speeds.person_key,
        'instant_replies' as sign,
        1 as precedence
    from speeds
    left join threads_by_opener on speeds.person_key = threads_by_opener.person_key
    where
        speeds.answered_instantly >= 10
        and speeds.people_answered_instantly >= 5
        and speeds.answered_instantly >= 0.8 * (speeds.threads_answered + coalesce(threads_by_opener.threads_opened, 0))
    union all
    select
        person_key,
        'quick_replies' as sign,
        2 as precedence
    from speeds
    where
        (people_answered >= 2 and answered_in_a_minute >= 3 and answered_in_a_minute >= 0.25 * threads_answered)
        or (answered_in_an_hour >= 20 and answered_in_an_hour >= 0.8 * threads_answered)
    union all
    select
        person_key,
        'round_the_clock' as sign,
        3 as precedence
    from sleepless_days
    group by person_key
    having count(*) >= 3
    union all
    select
        opener_key as person_key,
        'many_repositories' as sign,
        4 as precedence
    from openings
    group by opener_key, cast(opened_at as date)
    having count(distinct repository_key) >= 20
)

select
    person_key,
    sign,
    sign = 'instant_replies' as is_strong
from signs
qualify row_number() over (partition by person_key order by precedence) = 1
