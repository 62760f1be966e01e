select repository_name from archive_extract
where repository_name in {{ values_of(names) }}
union distinct
select former_name from archive_extract
where former_name in {{ values_of(names) }}
