with shown_languages as (
    {% include 'publish/graph/sql/parts/shown_languages.sql' %}
)

select distinct
    language_key,
    language
from shown_languages
order by language_key
