select * from ({{ part('network/sql/parts/network', result='backlog') }}) as found
order by network_key, wave
