select distinct repository_key from events
where repository_key in unnest(@repository_keys)
