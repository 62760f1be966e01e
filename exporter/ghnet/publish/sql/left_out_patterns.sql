select distinct pattern from ({{ part('publish/sql/parts/left_out_patterns') }}) as patterns
order by pattern
