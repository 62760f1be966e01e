with scoped_ties as (
    {% include 'sql/parts/scoped_ties.sql' %}
)

select * from scoped_ties
order by first_key, second_key
