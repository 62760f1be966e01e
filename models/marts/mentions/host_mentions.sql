select
    host,
    count(*) as mentions,
    count(distinct publication_key) as publications,
    count(distinct cited_key) as repositories,
    {% for status in ['valid', 'renamed', 'not found', 'owner only', 'unchecked'] %}
        countif(status = '{{ status }}') as {{ status | replace(' ', '_') }}{{ ',' if not loop.last }}
    {% endfor %}
from {{ ref('repository_mentions') }}
group by host
