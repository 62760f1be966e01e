with shown_languages as (
    {{ part('publish/graph/sql/parts/shown_languages') }}
)

select distinct
    language_key,
    language
from shown_languages
order by language_key
