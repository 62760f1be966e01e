with scoped_ties as (
    {% include 'sql/parts/scoped_ties.sql' %}
)

select
    first_key,
    second_key,
    total_weight
from scoped_ties
order by first_key, second_key
