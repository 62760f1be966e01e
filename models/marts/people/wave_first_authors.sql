{{ config(materialized='view') }}

with authors as (
    {{ network('first_authors') }}
)

select
    authors.repository_key,
    networks.repository,
    authors.unit,
    waves.wave_start,
    authors.wave,
    authors.first_authors,
    authors.watched_for_answer,
    authors.answered_share,
    authors.watched_for_return,
    authors.returned_share
from authors
{{ join_waves('authors') }}
