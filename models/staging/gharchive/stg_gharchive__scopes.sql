{{ config(materialized='view') }}

with file_scopes as (
    select * from {{ source('gharchive', 'scopes') }}
),

table_scopes as (
    select distinct
        scope_key,
        generation,
        has_ids
    from {{ ref('stg_gharchive__table_hours') }}
),

terms as (
    select * from {{ source('gharchive', 'terms') }}
)

select
    scope_key,
    term,
    is_asked,
    false as is_enough
from file_scopes
union all
select
    table_scopes.scope_key,
    terms.term,
    {{ dbt.bool_or('terms.term = terms.asked_name') }} as is_asked,
    {{ dbt.bool_or("table_scopes.has_ids and terms.term not like '%/%'") }} as is_enough
from table_scopes
cross join terms
where terms.generation <= table_scopes.generation
group by table_scopes.scope_key, terms.term
