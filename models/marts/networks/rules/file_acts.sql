{{ config(materialized='view') }}

select
    repository_key || '@' || sha || ':' || path as act_key,
    authored_at as occurred_at,
    repository_key,
    'file' as kind,
    'file' as context,
    file_key as artifact_key,
    author_key as source_key,
    cast(null as string) as target_key,
    outcome = 'bot' as is_bot,
    false as skips_bot
from {{ ref('file_changes') }}
where outcome in ('counted', 'bot')
