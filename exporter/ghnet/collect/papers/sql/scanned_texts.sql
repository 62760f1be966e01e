select
    origin,
    text
from landing_snippets
where origin in {{ values_of(origins) }}
order by origin, position
