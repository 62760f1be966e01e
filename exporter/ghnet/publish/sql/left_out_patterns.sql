{{ part('publish/sql/parts/left_out_patterns') }}
order by pattern
