-- The network with the most pairs of artifacts, and its busiest person, without making the pairs.
with links as (
    {{ part('publish/sql/parts/links') }}
),

memberships as (
    {{ part('publish/sql/parts/memberships') }}
),

sizes as (
    select
        network_key,
        source_key,
        count(*) as artifact_count
    from memberships
    group by network_key, window_number, source_key
)

select
    sizes.network_key,
    people.login,
    sizes.artifact_count,
    cast(sum(sizes.artifact_count * (sizes.artifact_count - 1)) over (partition by sizes.network_key) / 2 as int64)
        as pair_count
from sizes
inner join people on sizes.source_key = people.person_key
order by pair_count desc, sizes.artifact_count desc, people.login asc
limit 1
