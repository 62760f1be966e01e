select distinct
    scope_key = 'all' as is_unfiltered,
    first_hour,
    last_hour
from int_file_spans
