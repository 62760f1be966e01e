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
where library in {{ values_of(libraries) }}
order by slice_key
