select * from host_mentions
where host in unnest(@hosts)
order by mentions desc, host asc
