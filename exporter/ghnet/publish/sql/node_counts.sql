with links as (
    {% include 'publish/sql/parts/links.sql' %}
),

node_signs as (
    {% include 'publish/sql/parts/node_signs.sql' %}
)

select
    network_key,
    count(distinct node_key) as nodes
from node_signs
group by network_key
