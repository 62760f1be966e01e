with scoped_relations as (
    {% include 'sql/parts/scoped_relations.sql' %}
)

select
    kind,
    count(*) as relation_count
from scoped_relations
group by kind
order by max(weight) desc, kind asc
