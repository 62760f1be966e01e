select * from ({{ part('network/sql/parts/network', result='first_authors') }}) as found
order by network_key, wave
