with shown_languages as (
    {% include 'publish/graph/sql/parts/shown_languages.sql' %}
)

select
    repository_key,
    language_key,
    bytes
from shown_languages
order by repository_key, language_key
