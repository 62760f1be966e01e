{{ config(materialized='view') }}

with terms as (
    select
        term,
        is_asked
    from {{ ref('stg_gharchive__scopes') }}
    union all
    select
        name as term,
        name = repository as is_asked
    from {{ ref('stg_clickhouse__reads') }}
)

select
    term,
    {{ dbt.bool_or('is_asked') }} as is_asked
from terms
group by term
