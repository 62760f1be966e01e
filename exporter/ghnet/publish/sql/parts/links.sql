-- What every file of an export is made from: one row per act, from a person to an author or an artifact.
with acts as (
    {% if nodes == 'developers' %}
        select * from ({{ part('publish/sql/parts/period_acts', source='tie_acts') }}) as ties
        where rule = 'author' and ({{ bots }} or not is_bot)
    {% else %}
        {{ part('publish/sql/parts/touches') }}
    {% endif %}
),

ends as (
    select
        network_key || ' ' || source_key as member,
        wave
    from acts
    union distinct
    select
        network_key || ' ' || target_key as member,
        wave
    from acts
),

regulars as (
    select member from ends
    group by member
    having count(*) >= {{ min_waves }}
)

select
    network_key,
    wave,
    occurred_at,
    act_key,
    source_key,
    target_key,
    artifact_key,
    kind,
    context
from acts
where
    true
    {% for end in (['source', 'target'] if nodes == 'developers' else ['source']) if min_waves != 1 %}
        and network_key || ' ' || {{ end }}_key in (select regulars.member from regulars)
    {% endfor %}
