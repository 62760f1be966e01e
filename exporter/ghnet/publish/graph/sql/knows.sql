-- The `acquaintances` mart, within the scope.
with scoped_contributions as (
    {% include 'sql/parts/scoped_contributions.sql' %}
)

select
    sources.person_key as source_key,
    targets.person_key as target_key,
    cast(sum(targets.contribution_count) as int64) as weight
from scoped_contributions as sources
inner join scoped_contributions as targets on sources.repository_key = targets.repository_key
where sources.person_key != targets.person_key
group by source_key, target_key
order by source_key, target_key
