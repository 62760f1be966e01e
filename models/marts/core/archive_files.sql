{{ config(materialized='view') }}

with files as (
    select * from {{ ref('int_file_spans') }}
),

spans as (
    select
        scopes.coverage_key,
        files.file_key,
        files.first_hour,
        files.last_hour
    from {{ ref('coverage_scopes') }} as scopes
    inner join files on scopes.scope_key = files.scope_key
    where not files.is_extract
    union all
    select * from {{ ref('coverage_extracts') }}
)

-- A file that was read twice, for different repositories, gives one row.
select
    spans.coverage_key,
    files.file_name,
    files.fingerprint,
    {{ from_epoch_seconds('min(spans.first_hour) * 3600') }} as first_hour_at,
    {{ from_epoch_seconds('max(spans.last_hour) * 3600') }} as last_hour_at,
    min(files.state) as state,
    max(files.events_read) as events_read,
    max(files.records_lost) as records_lost
from spans
inner join files on spans.file_key = files.file_key
group by spans.coverage_key, files.file_name, files.fingerprint
