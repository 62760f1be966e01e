-- A file that is not named as an hour may be an extract, and does not show that its hours were searched.
select distinct
    scope_key = 'all' as is_unfiltered,
    first_hour,
    last_hour
from int_file_spans
where scope_key != 'all' or state != 'assumed'
union distinct
select
    false as is_unfiltered,
    first_hour,
    last_hour
from int_synced_spans
