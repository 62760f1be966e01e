{{ config(cluster_by=['repository_key']) }}

select
    file_key,
    repository_key,
    path,
    repository || ':' || path as label
from {{ ref('file_changes') }}
qualify row_number() over (partition by file_key order by position desc, change = 'deleted' asc, path asc) = 1
