select 'ours' as name
