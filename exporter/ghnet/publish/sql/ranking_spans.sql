-- An extract does not show that its hours were searched for every repository.
select distinct
    scope_key = 'all' as is_unfiltered,
    hour_number as first_hour,
    hour_number as last_hour
from int_archive_hours
union distinct
select
    false as is_unfiltered,
    first_hour,
    last_hour
from int_file_spans
where scope_key != 'all'
union distinct
select
    false as is_unfiltered,
    first_hour,
    last_hour
from int_synced_spans
