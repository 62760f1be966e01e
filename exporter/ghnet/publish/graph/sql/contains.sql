with shown_languages as (
    {{ part('publish/graph/sql/parts/shown_languages') }}
)

select
    repository_key,
    language_key,
    bytes
from shown_languages
order by repository_key, language_key
