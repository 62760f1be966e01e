select
    origin,
    text
from landing_snippets
where origin in unnest(@origins)
order by origin, position
