with parts as (
    select
        1 as part,
        {{ checksum([
            'basis', 'person_key', 'repository_key', 'contribution_count', 'is_bot', epoch_seconds('last_at'),
        ]) }} as checksum
    from {{ ref('contributions') }}
    union all
    select
        2 as part,
        {{ checksum([
            'relation_key', 'cast(round(weight * 1000000) as int64)', 'acts', 'is_bot',
            epoch_seconds('first_at'), epoch_seconds('last_at'),
        ]) }} as checksum
    from {{ ref('relations') }}
    union all
    select
        3 as part,
        {{ checksum(['repository_key', 'language']) }} as checksum
    from {{ ref('repository_languages') }}
    union all
    select
        4 as part,
        {{ checksum(['repository_key', 'repository']) }} as checksum
    from {{ ref('repository_owners') }}
)

select
    {{ dbt.hash("string_agg(case when part != 2 then checksum end, '|' order by part)") }} as of_rankings,
    {{ dbt.hash("string_agg(checksum, '|' order by part)") }} as of_partitions
from parts
