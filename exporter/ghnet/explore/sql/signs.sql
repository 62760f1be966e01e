-- What a person's or a repository's events are, where a view has nothing to draw of them.
select
    event_type,
    count(*) as total
from events
where {{ key }} in (actor_key, repository_key)
group by event_type
order by total desc, event_type asc
