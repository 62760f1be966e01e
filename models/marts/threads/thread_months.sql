{{ config(materialized='view') }}

with monthly as (
    select * from {{ ref('networks') }}
    where unit = 'month' and rule = 'author'
),

backlog as (
    {{ network('backlog', networks='monthly', key=['repository_key']) }}
)

select
    backlog.repository_key,
    repositories.repository,
    {{ wave_start('month', 'backlog.wave') }} as month,
    backlog.context,
    backlog.opened,
    backlog.closed,
    backlog.landed,
    backlog.open_at_end,
    backlog.unanswered
from backlog
inner join {{ ref('repositories') }} as repositories on backlog.repository_key = repositories.repository_key
