{{ config(materialized='view') }}

with names as (
    select * from {{ ref('int_names') }}
),

people as (
    select * from {{ ref('people') }}
)

select
    people.person_key,
    names.name_key,
    names.is_latest
from names
inner join people on names.entity_key = people.person_key
