{{ config(materialized='view') }}

select
    term,
    {{ dbt.bool_or('is_asked') }} as is_asked
from {{ ref('stg_gharchive__scopes') }}
group by term
