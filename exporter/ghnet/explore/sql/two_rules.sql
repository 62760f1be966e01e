with one_rule as (
    {{ part(rule_query.value, its_rule=rule) | indent }}
),

other_rule as (
    {{ part(beside_query.value, its_rule=beside) | indent }}
),

ties as (
    select * from one_rule
    union all
    select * from other_rule
)

-- A commit's author who is linked to no account can have no tie through events.
select
    source_key as source,
    target_key as target,
    weight,
    rule || case
        when not {{ is_comparable }} then ''
        when count(*) over (partition by source_key, target_key) = 2 then ' both'
        when source_key like 'git:%' or target_key like 'git:%' then ' unlinked'
        else ' only'
    end as kind,
    {{ is_directed }} as directed
from ties
order by weight desc
