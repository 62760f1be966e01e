select distinct
    language_key,
    language
from shown_languages
order by language_key
