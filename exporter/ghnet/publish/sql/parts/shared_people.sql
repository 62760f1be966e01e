-- Reads `links`. One row per pair of artifacts and person whom they share.
with memberships as (
    {{ part('publish/sql/parts/memberships') }}
)

select
    one.network_key,
    greatest(one.wave, another.wave) as wave,
    one.artifact_key as source_key,
    another.artifact_key as target_key
from memberships as one
inner join memberships as another
    on
        one.network_key = another.network_key
        and one.window_number = another.window_number
        and one.source_key = another.source_key
        and one.artifact_key < another.artifact_key
