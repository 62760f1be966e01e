select paths.file_key
from (
    select
        file_key,
        {{ likeable_path('path') }} as path
    from files
    where repository_key in {{ values_of(repository_keys) }}
) as paths
cross join (
    select {{ like_pattern('typed.pattern') }} as pattern
    from ({{ part('publish/sql/parts/left_out_patterns') }}) as typed
) as patterns
where paths.path like patterns.pattern
