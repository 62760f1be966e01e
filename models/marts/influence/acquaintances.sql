-- A view, since it is quadratic: a repository of 10,000 people alone makes 100 million rows.
{{ config(materialized='view') }}

with contributions as (
    select * from {{ ref('contributions') }}
    where not is_bot
),

pairs as (
    {{ acquaintances_in('contributions', by_basis=true) }}
)

select
    basis,
    source_key,
    source_login,
    target_key,
    target_login,
    weight,
    repository_count
from pairs
