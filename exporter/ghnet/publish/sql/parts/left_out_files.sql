with paths as (
    select
        file_key,
        {{ likeable_path('path') }} as path
    from files
    where repository_key in {{ values_of(repository_keys) }}
),

patterns as (
    select {{ like_pattern('typed.pattern') }} as pattern
    from ({{ part('publish/sql/parts/left_out_patterns') }}) as typed
)

select paths.file_key
from paths
cross join patterns
where paths.path like patterns.pattern
