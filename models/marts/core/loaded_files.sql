{{ config(materialized='view') }}

select
    file_key,
    file_name,
    fingerprint,
    scope_key = 'all' as is_unfiltered,
    is_extract,
    first_hour,
    last_hour,
    state,
    events_read,
    records_lost
from {{ ref('int_file_spans') }}
