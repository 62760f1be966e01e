select repository_name from archive_extract
where repository_name in unnest(@names)
union distinct
select former_name from archive_extract
where former_name in unnest(@names)
