select distinct
    file_name,
    fingerprint,
    first_hour,
    events_read,
    records_lost
from int_file_spans
order by first_hour, file_name, fingerprint
