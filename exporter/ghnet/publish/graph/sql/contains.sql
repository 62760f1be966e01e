select
    repository_key,
    language_key,
    bytes
from shown_languages
order by repository_key, language_key
