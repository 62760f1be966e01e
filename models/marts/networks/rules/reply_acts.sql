{{ config(partition_by=monthly_partitions('occurred_at'), cluster_by=['repository_key']) }}

{%- set in_order = 'partition by conversation_key order by posted_at, occurred_at, own_id, act_key' %}
{%- set so_far = in_order ~ ' rows unbounded preceding' %}

with bots as (
    select person_key from {{ ref('people') }}
    where is_bot
),

messages as (
    select
        acts.*,
        coalesce(acts.comment_id, acts.review_id) as own_id,
        case when bots.person_key is null then acts.source_key end as person_key
    from {{ ref('interactions') }} as acts
    left join bots on acts.source_key = bots.person_key
    where acts.conversation_key is not null and acts.source_key is not null
),

preceded as (
    select
        *,
        lag(source_key) over ({{ in_order }}) as last_writer,
        last_value(person_key ignore nulls) over ({{ in_order }} rows between unbounded preceding and 1 preceding)
            as last_person
    from messages
),

-- All of a run of messages by one writer answer whoever wrote before the run began.
answered as (
    select
        *,
        coalesce(
            last_value(case when last_writer != source_key then last_writer end ignore nulls) over ({{ so_far }}),
            target_key
        ) as account_answered,
        coalesce(
            last_value(case when last_person != person_key then last_person end ignore nulls) over ({{ so_far }}),
            target_key
        ) as person_answered
    from preceded
),

-- Where a person answers a bot, a network without bots has them answer the person before.
addressed as (
    select
        answered.*,
        variants.skips_bot,
        case when variants.skips_bot then answered.person_answered else answered.account_answered end as addressee
    from answered
    cross join {{ booleans('skips_bot') }} as variants
    where
        not variants.skips_bot
        or (answered.person_key is not null and answered.person_answered != answered.account_answered)
)

select
    addressed.act_key,
    addressed.posted_at as occurred_at,
    addressed.repository_key,
    addressed.kind,
    addressed.context,
    addressed.artifact_key,
    addressed.source_key,
    addressed.addressee as target_key,
    addressed.person_key is null or bots.person_key is not null as is_bot,
    addressed.skips_bot
from addressed
left join bots on addressed.addressee = bots.person_key
where addressed.addressee != addressed.source_key and not (addressed.skips_bot and bots.person_key is not null)
