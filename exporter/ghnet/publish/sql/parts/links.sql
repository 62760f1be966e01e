-- What every file of an export is made from: one row per act, from a person to an author or an artifact.
with period_acts as (
    {% include 'publish/sql/parts/period_acts.sql' %}
),

touches as (
    {% include 'publish/sql/parts/touches.sql' %}
),

wave_days as (
    {% include 'publish/sql/parts/wave_days.sql' %}
),

acts as (
    select
        repository_key,
        occurred_at,
        act_key,
        source_key,
        target_key,
        artifact_key,
        kind,
        context
    from period_acts
    where {{ nodes }} = 'developers' and (outcome = 'tie' or ({{ bots }} and outcome = 'bot'))
    union all
    select
        repository_key,
        occurred_at,
        act_key,
        source_key,
        artifact_key as target_key,
        artifact_key,
        kind,
        context
    from touches
    where {{ nodes }} != 'developers'
),

waved as (
    select
        acts.*,
        case when {{ combine }} then 'combined' else acts.repository_key end as network_key,
        wave_days.wave
    from acts
    inner join wave_days on cast(acts.occurred_at as date) = wave_days.day
),

ends as (
    select
        network_key || ' ' || source_key as member,
        wave
    from waved
    union distinct
    select
        network_key || ' ' || target_key as member,
        wave
    from waved
),

regulars as (
    select member from ends
    group by member
    having count(*) >= {{ min_waves }}
)

select * from waved
where
    {{ min_waves }} = 1
    or (
        network_key || ' ' || source_key in (select regulars.member from regulars)
        and ({{ nodes }} != 'developers' or network_key || ' ' || target_key in (select regulars.member from regulars))
    )
