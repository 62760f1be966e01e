{{ config(materialized='view') }}

select
    person_key,
    name_key,
    is_latest
from {{ ref('int_person_names') }}
where name_key not like 'git:%'
