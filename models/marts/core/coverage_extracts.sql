{{ config(materialized='view') }}

select
    repositories.coverage_key,
    spans.file_key,
    spans.first_hour,
    spans.last_hour
from {{ ref('int_extract_spans') }} as spans
inner join {{ ref('repositories') }} as repositories on spans.repository_key = repositories.repository_key
inner join {{ ref('int_file_spans') }} as files on spans.file_key = files.file_key
-- Only loads that knew all of the repository's names count. Another load may have kept just some of its events.
inner join {{ ref('coverage_scopes') }} as scopes
    on repositories.coverage_key = scopes.coverage_key and files.scope_key = scopes.scope_key
