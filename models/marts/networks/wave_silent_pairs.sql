{{ config(materialized='view') }}

select
    repository_key,
    repository,
    unit,
    wave_start,
    wave,
    source_key,
    source_login,
    target_key,
    target_login,
    files
from {{ ref('wave_file_pairs') }}
where not shares_thread
