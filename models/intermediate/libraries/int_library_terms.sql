{{ config(materialized='view') }}

select
    library,
    term
from {{ ref('libraries') }}
union distinct
select
    library,
    term
from {{ source('workspace', 'library_overrides') }}
