with files as (
    select * from {{ ref('int_coverage_files') }}
)

-- Distinct: a copy of a file in another folder is the same input.
select distinct
    coverage_key,
    file_name,
    fingerprint,
    {{ from_epoch_seconds('first_hour * 3600') }} as first_hour_at,
    {{ from_epoch_seconds('last_hour * 3600') }} as last_hour_at,
    state,
    events_read,
    records_lost
from files
