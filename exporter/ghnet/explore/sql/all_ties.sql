with acts as (
    select * from tie_acts
    where repository_key = {{ key }} and rule = 'author'
),

ties as (
    {{ tie_weights('acts', [], is_directed=false) }}
)

select * from ties
order by weight desc, source_key asc, target_key asc
