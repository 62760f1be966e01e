with shown_repositories as (
    {{ part('publish/graph/sql/parts/shown_repositories') }}
)

select
    repository_languages.*,
    'language:' || repository_languages.language as language_key
from repository_languages
inner join shown_repositories on repository_languages.repository_key = shown_repositories.repository_key
