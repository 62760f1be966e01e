with threads as (
    select * from {{ ref('int_thread_openers') }}
    where opened_at is not null and opener_key is not null
),

messages as (
    select * from {{ ref('int_acts') }}
    where actor_key is not null and kind not like '%close'
),

answered as (
    select
        messages.actor_key as person_key,
        threads.opener_key,
        min({{ epoch_seconds('messages.occurred_at') }} - {{ epoch_seconds('threads.opened_at') }}) as first_seconds,
        max({{ epoch_seconds('messages.occurred_at') }} - {{ epoch_seconds('threads.opened_at') }}) as last_seconds
    from messages
    inner join threads on messages.artifact_key = threads.thread_key
    where messages.actor_key != threads.opener_key
    group by messages.actor_key, threads.thread_key, threads.opener_key
),

-- An answer is not instant if its writer comes back later, as a maintainer does whose token posts a greeting.
timed as (
    select
        *,
        first_seconds between 0 and 30 and last_seconds <= 600 as is_instant
    from answered
)

select
    person_key,
    count(*) as threads_answered,
    count(distinct opener_key) as people_answered,
    countif(is_instant) as answered_instantly,
    count(distinct case when is_instant then opener_key end) as people_answered_instantly,
    countif(first_seconds between 0 and 60) as answered_in_a_minute,
    countif(first_seconds between 0 and 3600) as answered_in_an_hour
from timed
group by person_key
