{{ config(materialized='view') }}

select
    'hour' as kind,
    file_key,
    cast(null as string) as repository_key,
    scope_key = 'all' as is_unfiltered,
    hour_number as first_hour,
    hour_number as last_hour,
    state
from {{ ref('int_archive_hours') }}
union all
-- An extract does not show that its hours were searched for any repository but those in it.
select
    'extract' as kind,
    file_key,
    repository_key,
    false as is_unfiltered,
    first_hour,
    last_hour,
    'assumed' as state
from {{ ref('int_extract_spans') }}
union all
select
    'sync' as kind,
    cast(null as int64) as file_key,
    repository_key,
    false as is_unfiltered,
    first_hour,
    max(last_hour) as last_hour,
    'usable' as state
from {{ ref('int_synced_spans') }}
group by repository_key, first_hour
