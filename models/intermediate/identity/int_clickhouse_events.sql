{#- An inline comment may be recorded this much later than its review, or be written this long before it. -#}
{%- set seconds_late, seconds_pending = 2, 24 * 3600 -%}
{%- set twin_key -%}
    event_type || case when action in ('edited', 'updated') then 'edited' else coalesce(action, '') end || coalesce(
        cast(comment_id as string), {{ joined_key(['actor_login', epoch_seconds('occurred_at'), 'thread_number']) }}
    )
{%- endset -%}

with events as (
    select
        *,
        {{ epoch_seconds('occurred_at') }} as epoch_second,
        event_type = 'PullRequestReviewEvent' and coalesce(action, '') not in ('edited', 'dismissed') as is_review
    from {{ ref('stg_clickhouse__events') }}
),

-- A review has no id here. It gets a negative one, made of its second, its thread and its place among equals.
numbered as (
    select
        *,
        case
            when is_review
                then epoch_second * 1000000000 + mod(thread_number, 10000000) * 100 + dense_rank() over (
                    partition by lower(repository_name), thread_number, epoch_second, is_review order by actor_login
                )
        end as review_number
    from events
),

-- An inline comment is taken to belong to its writer's next review of that pull request.
placed as (
    select
        *,
        min(review_number) over (
            partition by lower(repository_name), thread_number, actor_login
            order by epoch_second + case when is_review then {{ seconds_late }} else 0 end desc, is_review desc
            rows between unbounded preceding and current row
        ) as next_review_number,
        last_value(own_author_login ignore nulls) over (
            partition by lower(repository_name), thread_number
            order by occurred_at asc, own_author_login asc nulls last, record_key asc
            rows between unbounded preceding and current row
        ) as latest_author_login
    from numbered
),

-- The table is made from the archive's files, so what those also have is there with the same time, names and numbers.
archived as (
    select distinct
        lower(repository_name) as name_key,
        {{ twin_key }} as twin_key
    from {{ ref('stg_gharchive__events') }}
    where lower(repository_name) in (select reads.name from {{ ref('stg_clickhouse__reads') }} as reads)
),

keyed as (
    select
        *,
        {{ twin_key }} as twin_key
    from placed
)

select
    {% for column in clickhouse_columns() if column not in ('author_login', 'review_id') %}
        keyed.{{ column }},
    {% endfor %}
    case when keyed.thread_number is not null then coalesce(keyed.latest_author_login, keyed.other_rows_author) end
        as author_login,
    -1 * case
        when keyed.is_review then keyed.review_number
        when
            keyed.event_type = 'PullRequestReviewCommentEvent'
            and keyed.next_review_number < (keyed.epoch_second + {{ seconds_pending }} + 1) * 1000000000
            then keyed.next_review_number
    end as review_id
from keyed
left join archived on lower(keyed.recorded_name) = archived.name_key and keyed.twin_key = archived.twin_key
where archived.twin_key is null
