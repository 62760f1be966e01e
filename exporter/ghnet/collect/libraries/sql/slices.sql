select
    library,
    words,
    least_size,
    greatest_size,
    state,
    pages,
    total,
    has_timed_out
from landing_code_slices
where library in unnest(@libraries)
order by slice_key
