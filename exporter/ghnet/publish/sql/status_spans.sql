select distinct
    hour_number as first_hour,
    hour_number as last_hour,
    state = 'thin' as is_thin
from int_archive_hours
union distinct
select
    first_hour,
    last_hour,
    false as is_thin
from int_extract_spans
